// Runs the game in real time, and sends out its pictures, its sound and its status.

/** @import { Events } from "../protocol.js" */
/** @import { Core } from "./core.js" */
/** @typedef {<Name extends keyof Events>(name: Name, value: Events[Name], transfer?: Transferable[]) => void} Tell */

const STATUS_INTERVAL_MILLISECONDS = 250;

export class Runner {
  /** @type {MessagePort | undefined} Leads to the audio worklet. */
  speaker;
  isHeard = false;
  #core;
  #tell;
  #afterFrame;
  #timer = 0;
  /** Unlike a timer, a message to oneself has no least delay. */
  #wakeUp = new MessageChannel();
  #isWakingUp = false;
  #soundFollowsOn = false;
  /** No picture is sent while the page has yet to show the last, so that none pile up. */
  #isPageBusy = false;
  #isPictureOwed = false;
  #statusAt = 0;

  /**
   * @param {Core} core
   * @param {Tell} tell
   * @param {() => void} afterFrame
   */
  constructor(core, tell, afterFrame) {
    this.#core = core;
    this.#tell = tell;
    this.#afterFrame = afterFrame;
    this.#wakeUp.port1.onmessage = () => {
      this.#isWakingUp = false;
      this.#tick();
    };
  }

  /** Goes on after something other than time has changed the game. */
  resume() {
    this.#soundFollowsOn = false;
    this.#sendPicture();
    this.#sendStatus();
    this.#tick();
  }

  pictureShown() {
    this.#isPageBusy = false;
    if (this.#isPictureOwed) this.#sendPicture();
  }

  #tick() {
    clearTimeout(this.#timer);
    const tick = this.#core.game("tick", { isHeard: this.isHeard });
    if (!tick) return;
    const { sound, due, notices } = tick;
    if (sound) {
      const followsOn = this.#soundFollowsOn;
      this.#soundFollowsOn = sound.length > 0;
      if (sound.length > 0) this.speaker?.postMessage({ sound, followsOn }, [sound.buffer]);
      this.#sendPicture();
    }
    for (const notice of notices) this.#tell("notice", notice);
    this.#afterFrame();
    const now = performance.now();
    if (due === null || now > this.#statusAt + STATUS_INTERVAL_MILLISECONDS) this.#sendStatus();
    if (due === null) return;
    if (due > now) {
      this.#timer = setTimeout(() => this.#tick(), Math.ceil(due - now));
    } else if (!this.#isWakingUp) {
      this.#isWakingUp = true;
      this.#wakeUp.port2.postMessage(null);
    }
  }

  #sendPicture() {
    this.#isPictureOwed = this.#isPageBusy;
    const picture = this.#isPageBusy ? null : this.#core.game("picture", {});
    if (!picture) return;
    this.#isPageBusy = true;
    this.#tell("picture", picture, [picture.rows.buffer]);
  }

  #sendStatus() {
    this.#statusAt = performance.now();
    const status = this.#core.game("status", {});
    if (status) this.#tell("status", status);
  }
}
