// Gamepads, which a browser lets a page only poll.

/** @import { Input } from "../protocol.js" */
import { text } from "../language/index.js";
import { announce } from "../messages.js";

/** @type {Map<number, { buttons: boolean[], axes: number[] }>} What the guest has been told. */
const known = new Map();
let isPolling = false;

/** @param {(input: Input) => void} send */
export function connectGamepads(send) {
  function poll() {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    for (const { index: pad, buttons, axes } of pads) {
      const before = known.get(pad);
      const now = { buttons: buttons.map((button) => button.pressed), axes: [...axes] };
      now.buttons.forEach((down, button) => {
        if (down !== (before?.buttons[button] ?? false))
          send({ kind: "padButton", pad, button, down });
      });
      now.axes.forEach((at, axis) => {
        if (at !== (before?.axes[axis] ?? 0)) send({ kind: "padAxis", pad, axis, at });
      });
      known.set(pad, now);
    }
    isPolling = pads.length > 0;
    if (isPolling) requestAnimationFrame(poll);
  }
  addEventListener("gamepadconnected", () => {
    announce(text("gamepadConnected"));
    if (!isPolling) poll();
  });
  addEventListener("gamepaddisconnected", ({ gamepad }) => {
    known.delete(gamepad.index);
    send({ kind: "padGone", pad: gamepad.index });
  });
  // A page that comes over plain HTTP may have no gamepads.
  if ("getGamepads" in navigator) poll();
}
