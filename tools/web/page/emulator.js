// The page's end of the worker.

/** @import { Events, Failure, GameRequests } from "./protocol.js" */
/** @import { Api } from "./worker/main.js" */
import { download } from "./download.js";

/** @type {{ [Name in keyof Events]?: (value: Events[Name]) => void }} */
export const listeners = {};

/** @type {Promise<WebAssembly.Module> | undefined} */
let module;
/** @type {Promise<Worker> | undefined} */
let worker;
/** @type {Map<number, { resolve: (value: never) => void, reject: (failure: Failure) => void }>} */
const calls = new Map();
let lastId = 0;

/** It is not compiled as it arrives, since that needs a server that knows its media type. */
export function compiledModule() {
  module ??= download(new URL("x68kit.wasm", import.meta.url))
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error) => {
      module = worker = undefined;
      throw error;
    });
  return module;
}

async function spawn() {
  const spawned = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });
  /** @param {string} message */
  const fail = (message) => {
    spawned.onmessage = spawned.onerror = null;
    spawned.terminate();
    worker = undefined;
    for (const { reject } of calls.values()) reject({ name: "AbortError", message });
    calls.clear();
    listeners.failed?.(message);
  };
  spawned.onerror = (event) => fail(event.message || "worker/main.js cannot be loaded");
  spawned.onmessage = ({ data }) => {
    if (data.event === "failed") return fail(data.value);
    if (data.event) return listeners[/** @type {"notice"} */ (data.event)]?.(data.value);
    const call = calls.get(data.id);
    calls.delete(data.id);
    if (data.failure) call?.reject(data.failure);
    else call?.resolve(/** @type {never} */ (data.value));
  };
  spawned.postMessage(await compiledModule());
  return spawned;
}

/** Starts the worker, unless it runs. One that has failed is replaced. */
export function prepare() {
  return (worker ??= spawn());
}

/**
 * @template {keyof Api} Method
 * @param {Method} method
 * @param {Parameters<Api[Method]>} parameters
 * @returns {Promise<Awaited<ReturnType<Api[Method]>>>}
 */
export function call(method, ...parameters) {
  const id = ++lastId;
  const transfer = /** @type {unknown[]} */ (parameters).filter((it) => it instanceof MessagePort);
  return new Promise((resolve, reject) => {
    calls.set(id, { resolve, reject });
    prepare()
      .then((target) => target.postMessage({ id, method, parameters }, transfer))
      .catch(reject);
  });
}

/**
 * @template {keyof GameRequests} Name
 * @param {Name} name
 * @param {GameRequests[Name][0]} argument
 */
export function game(name, argument) {
  return /** @type {Promise<GameRequests[Name][1] | null>} */ (call("game", name, argument));
}
