// The user's own files, chosen or dropped.

/** @import { NamedFile } from "./protocol.js" */
import { byId } from "./dom.js";
import { checkSize } from "./download.js";

/** @typedef {{ path: string, file: File }} Picked */

/**
 * @param {Picked[]} picked
 * @returns {Promise<NamedFile[]>}
 */
export async function readFiles(picked) {
  checkSize(picked.reduce((sum, { file }) => sum + file.size, 0));
  const files = [];
  for (const { path, file } of picked) {
    files.push({ path, bytes: new Uint8Array(await file.arrayBuffer()) });
  }
  return files;
}

/** @param {Iterable<File>} files */
function withPaths(files) {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/**
 * @param {string} id That of a file input.
 * @param {(picked: Picked[]) => void} open
 */
export function onPick(id, open) {
  const input = byId(id, HTMLInputElement);
  input.onchange = () => {
    const picked = withPaths(input.files ?? []);
    // The same file may be chosen again.
    input.value = "";
    if (picked.length > 0) open(picked);
  };
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Picked[]>}
 */
async function walk(entry) {
  if (entry.isFile) {
    const file = await new Promise((...settle) =>
      /** @type {FileSystemFileEntry} */ (entry).file(...settle),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const picked = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return picked;
    for (const inner of batch) picked.push(...(await walk(inner)));
  }
}

/** @param {(picked: Promise<Picked[]>) => void} open */
export function onDrop(open) {
  const veil = byId("drop-veil");
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  addEventListener("dragleave", (event) => (veil.hidden ||= !event.relatedTarget));
  addEventListener("drop", (event) => {
    veil.hidden = true;
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    const { items, files } = event.dataTransfer;
    const entries = [...items].map((item) => item.webkitGetAsEntry()).filter((it) => it !== null);
    const hasFolder = entries.some((entry) => entry.isDirectory);
    open(
      hasFolder
        ? Promise.all(entries.map(walk)).then((it) => it.flat())
        : Promise.resolve(withPaths(files)),
    );
  });
}
