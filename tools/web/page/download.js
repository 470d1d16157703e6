// Files from the network, and files for the user.

/** @import { Bytes } from "./protocol.js" */
import { element } from "./dom.js";
import { text } from "./language/index.js";

/** The module holds a file several times over, and has 4 GB at most. */
export const MAX_MEGABYTES = 256;

/** @param {number} size */
export function checkSize(size) {
  if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(text("tooLarge", MAX_MEGABYTES));
}

export class DownloadError extends Error {
  name = "DownloadError";
}

/**
 * @param {URL} url
 * @param {{ signal?: AbortSignal, onProgress?: (received: number) => void }} [options]
 * @returns {Promise<Bytes>}
 */
export async function download(url, { signal, onProgress } = {}) {
  try {
    if (!["http:", "https:"].includes(url.protocol)) throw new Error(text("notHttp"));
    const response = await fetch(url, { signal }).catch((error) => {
      signal?.throwIfAborted();
      const isOwn = url.origin === location.origin;
      throw new Error(text(isOwn ? "noAnswer" : "noAnswerOrCors"), { cause: error });
    });
    if (!response.ok) throw new Error(text("httpStatus", response.status));
    let received = 0;
    const counter = new TransformStream({
      transform(chunk, controller) {
        checkSize((received += chunk.length));
        onProgress?.(received);
        controller.enqueue(chunk);
      },
    });
    const body = new Response(response.body?.pipeThrough(counter));
    return new Uint8Array(
      await body.arrayBuffer().catch((error) => {
        checkSize(received);
        throw new Error(text("cutShort"), { cause: error });
      }),
    );
  } catch (error) {
    signal?.throwIfAborted();
    throw new DownloadError(`${url.href}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {BlobPart} contents
 */
export function offer(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
