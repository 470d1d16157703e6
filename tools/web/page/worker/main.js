// The worker, in which the machine runs. The page calls the methods of `Api` by messages.

/** @import { Bytes, GameRequests, NamedFile, StoredRecord, Title } from "../protocol.js" */
/** @import { Tell } from "./runner.js" */
import { unusedImports } from "../instance.js";
import { Core } from "./core.js";
import { Runner } from "./runner.js";
import { Saver, describe } from "./saver.js";
import * as store from "./store.js";

/** @type {Tell} */
const tell = (event, value, transfer) => postMessage({ event, value }, { transfer });

/** What differs each time, and sorts by time. */
const mark = () => `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;

/** The wall clock, as the guest's takes it. */
function localDate() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

export class Api {
  #core;
  #saver;
  #runner;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#core = new Core(instance);
    this.#core.onTrap = (message) => tell("failed", message);
    this.#saver = new Saver(this.#core, (state) => tell("saving", state));
    this.#runner = new Runner(this.#core, tell, () => this.#saver.poll());
  }

  /** A browser that has no store can still play. */
  #stored() {
    return store.readCurrentSaves().catch((error) => {
      tell("saving", { isWaiting: this.#core.mustSave, failure: describe(error) });
      return [];
    });
  }

  /** @param {NamedFile} file */
  listedPaths(file) {
    return this.#core.request("listedPaths", { file });
  }

  /** @param {Title} title */
  async choices(title) {
    return this.#core.request("choices", { title, stored: await this.#stored() });
  }

  /**
   * Boots a title, which waits for its pace to be set.
   * @param {Title} title
   */
  async start(title) {
    const stored = await this.#stored();
    this.#core.request("start", { title, stored, date: localDate(), mark: mark() });
    this.#core.game("setPace", { isPaused: true, isFast: false });
  }

  async quit() {
    this.#core.request("quit", {});
    await this.#saver.flush();
  }

  /**
   * @template {keyof GameRequests} Name
   * @param {Name} name
   * @param {GameRequests[Name][0]} argument
   */
  game(name, argument) {
    const reply = this.#core.game(name, argument);
    if (name !== "input") {
      this.#runner.resume();
      if (this.#core.mustSave) void this.#saver.flush();
    }
    return reply;
  }

  /** @param {NamedFile[]} files */
  async addFloppies(files) {
    return this.#core.request("addFloppies", { files, stored: await this.#stored() });
  }

  pictureShown() {
    this.#runner.pictureShown();
  }

  /** @param {MessagePort} port */
  connectSpeaker(port) {
    this.#runner.speaker = port;
  }

  /** @param {boolean} isHeard */
  setHeard(isHeard) {
    this.#runner.isHeard = isHeard;
  }

  /**
   * @param {store.Table} table
   * @param {string[]} [keys]
   */
  async read(table, keys) {
    await this.#saver.flush();
    return store.read(table, keys);
  }

  /**
   * @param {store.Table} table
   * @param {StoredRecord} record
   */
  write(table, record) {
    return store.update(table, [], () => [record]);
  }

  async exportSaves() {
    return this.#core.request("exportSaves", { stored: await this.#stored() });
  }

  /**
   * Puts a `.x68save` file in place, and gives the names of its media.
   * @param {Bytes} file
   */
  async importSaves(file) {
    const records = this.#core.request("splitSaves", { file });
    await this.replaceSaves(records);
    return records.map((record) => record.name);
  }

  /**
   * What they replace becomes a backup.
   * @param {StoredRecord[]} records
   */
  async replaceSaves(records) {
    await this.#saver.flush();
    const keys = records.map((record) => record.key);
    await store.update("saves", keys, (stored) => [
      ...stored.map((old) => ({ ...old, key: `${store.BACKUP}${old.key}/${mark()}` })),
      ...records,
    ]);
  }
}

/** @type {Promise<Api>} The first message brings the module. */
const ready = new Promise((resolve) => {
  addEventListener("message", ({ data }) => resolve(instantiate(data)), { once: true });
});

/** @param {WebAssembly.Module} module */
async function instantiate(module) {
  addEventListener("message", ({ data }) => void serve(data));
  return new Api(await WebAssembly.instantiate(module, unusedImports(module)));
}

/** @param {{ id: number, method: keyof Api, parameters: unknown[] }} call */
async function serve({ id, method, parameters }) {
  try {
    const api = await ready;
    postMessage({ id, value: await Reflect.apply(api[method], api, parameters) });
  } catch (error) {
    postMessage({ id, failure: describe(error) });
  }
}
