// Requests to the WebAssembly module: JSON, with each Uint8Array in a buffer beside it.

/** @import { GameRequests, Requests } from "../protocol.js" */
import { Instance } from "../instance.js";

export class Core extends Instance {
  /** Whether the guest has saved something that the store lacks. */
  mustSave = false;
  /** @type {(message: string) => void} Hears of a panic, or a lack of memory, which is the end. */
  onTrap = () => {};
  #hasTrapped = false;

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name][0]} argument
   * @returns {Requests[Name][1]}
   */
  request(name, argument) {
    if (this.#hasTrapped) throw new DOMException("the emulator has stopped", "AbortError");
    let reply;
    try {
      reply = this.#exchange({ [name]: argument });
    } catch (error) {
      this.#hasTrapped = true;
      this.onTrap(this.#panicMessage() || String(error));
      throw new DOMException("the emulator has stopped", "AbortError");
    }
    this.mustSave = reply.mustSave;
    if ("error" in reply) throw new Error(reply.error);
    return reply.value;
  }

  /**
   * @template {keyof GameRequests} Name
   * @param {Name} name
   * @param {GameRequests[Name][0]} argument
   */
  game(name, argument) {
    return /** @type {GameRequests[Name][1] | null} */ (this.request("game", { [name]: argument }));
  }

  /** @param {object} request */
  #exchange(request) {
    this.exports.x68kit_clear();
    this.add(new Uint8Array());
    const text = JSON.stringify(request, (_, value) => {
      if (value instanceof Uint8Array) return { buffer: this.add(value) };
      return typeof value === "string" ? value.toWellFormed() : value;
    });
    this.add(new TextEncoder().encode(text));
    const reply = this.view(this.exports.x68kit_request(performance.now()));
    return JSON.parse(new TextDecoder().decode(reply), (_, value) =>
      typeof value?.buffer === "number" ? this.view(value.buffer).slice() : value,
    );
  }

  #panicMessage() {
    try {
      return new TextDecoder().decode(this.view(0));
    } catch {
      return "";
    }
  }
}
