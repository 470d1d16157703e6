// An instance of the WebAssembly module, and the buffers that it shares with JavaScript.

/** @import { Bytes, Exports } from "./protocol.js" */

/**
 * The `zip` crate brings in wasm-bindgen for random numbers, which only its writer would ask for.
 * @param {WebAssembly.Module} module
 */
export function unusedImports(module) {
  /** @type {Record<string, Record<string, () => never>>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`the module has called ${name}`);
    };
  }
  return imports;
}

export class Instance {
  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  }

  /**
   * Copies `bytes` into a new buffer, and gives its number.
   * @param {Uint8Array} bytes
   */
  add(bytes) {
    const buffer = this.exports.x68kit_add(bytes.length);
    this.view(buffer).set(bytes);
    return buffer;
  }

  /**
   * Valid until the next call into the module.
   * @param {number} buffer
   * @returns {Bytes}
   */
  view(buffer) {
    // An address above 2 GB comes as a negative number.
    const address = this.exports.x68kit_address(buffer) >>> 0;
    const length = this.exports.x68kit_length(buffer);
    return new Uint8Array(this.exports.memory.buffer, address, length);
  }
}
