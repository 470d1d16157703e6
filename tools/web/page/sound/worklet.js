// The audio worklet. Its sound comes straight from the worker, so a busy page makes no gap.

import { unusedImports } from "../instance.js";
import { Speaker } from "./speaker.js";

class Processor extends AudioWorkletProcessor {
  #speaker;

  /** @param {{ processorOptions: { module: WebAssembly.Module, devicePeriod: number } }} options */
  constructor({ processorOptions: { module, devicePeriod } }) {
    super();
    this.#speaker = new Speaker(new WebAssembly.Instance(module, unusedImports(module)));
    this.port.onmessage = ({ data: port }) => {
      this.#speaker.listenTo({ port, devicePeriod, onGap: (gaps) => this.port.postMessage(gaps) });
    };
  }

  /**
   * @param {unknown} _
   * @param {Float32Array[][]} outputs
   */
  process(_, [channels]) {
    this.#speaker.fill(channels, sampleRate);
    return true;
  }
}

registerProcessor("x68kit", Processor);
