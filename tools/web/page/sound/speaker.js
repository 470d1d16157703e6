// The module's sound queue, which takes a frame of sound at a time and gives it out at any rate.

import { Instance } from "../instance.js";

/** @typedef {{ port: MessagePort, devicePeriod: number, onGap: (count: number) => void }} Feed */

export class Speaker extends Instance {
  #gaps = 0;

  /**
   * Takes what the worker sends.
   * @param {Feed} feed
   */
  listenTo({ port, devicePeriod, onGap }) {
    port.onmessage = ({ data: { sound, followsOn } }) => {
      this.add(sound);
      const gaps = this.exports.x68kit_play(followsOn, devicePeriod);
      if (gaps > this.#gaps) onGap((this.#gaps = gaps));
    };
  }

  /**
   * @param {Float32Array[]} channels The left and the right.
   * @param {number} rate
   */
  fill([left, right], rate) {
    const address = this.exports.x68kit_listen(left.length, rate);
    const levels = new Float32Array(this.exports.memory.buffer, address, 2 * left.length);
    left.set(levels.subarray(0, left.length));
    right.set(levels.subarray(left.length));
  }
}
