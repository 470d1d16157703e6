// Carries what guests save to the store, and goes on trying if that refuses.

/** @import { Events, Failure } from "../protocol.js" */
/** @import { Core } from "./core.js" */
import * as store from "./store.js";

const RETRY_MILLISECONDS = 3000;
/** After a write comes a rest of this many times its work, so that large saves never hold a game up. */
const REST_FACTOR = 10;

export class Saver {
  #core;
  #report;
  /** @type {Promise<void> | undefined} */
  #writing;
  /** @type {number | undefined} */
  #rest;
  /** @type {Failure | null} */
  #failure = null;

  /**
   * @param {Core} core
   * @param {(state: Events["saving"]) => void} report
   */
  constructor(core, report) {
    this.#core = core;
    this.#report = report;
  }

  /** Starts a write, if one is needed and due. */
  poll() {
    if (this.#core.mustSave && this.#rest === undefined) {
      this.#writing ??= this.#write().finally(() => (this.#writing = undefined));
    }
  }

  /** Tries to write all that waits, now. */
  async flush() {
    await this.#writing;
    clearTimeout(this.#rest);
    this.#rest = undefined;
    this.poll();
    await this.#writing;
  }

  async #write() {
    this.#report({ isWaiting: true, failure: this.#failure });
    let rest = RETRY_MILLISECONDS;
    try {
      let work = 0;
      await store.update("saves", this.#core.request("beginSaving", {}), (stored) => {
        const started = performance.now();
        const records = this.#core.request("mergeSaves", { stored });
        work = performance.now() - started;
        return records;
      });
      [this.#failure, rest] = [null, Math.min(rest, REST_FACTOR * work)];
    } catch (error) {
      this.#failure = describe(error);
    }
    this.#core.request("endSaving", { isStored: !this.#failure });
    this.#report({ isWaiting: this.#core.mustSave, failure: this.#failure });
    this.#rest = setTimeout(() => {
      this.#rest = undefined;
      this.poll();
    }, rest);
  }
}

/**
 * @param {unknown} error
 * @returns {Failure}
 */
export function describe(error) {
  if (error instanceof Error) return { name: error.name, message: error.message || error.name };
  return { name: "Error", message: String(error) };
}
