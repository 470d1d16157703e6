// The pad on the screen. It is the joystick to a guest that reads one, and else the arrows, Z and X.

/** @import { Input } from "../protocol.js" */
import { all, byId } from "../dom.js";

/** The part of the direction pad's radius in which a thumb is at rest. */
const DEAD_ZONE = 0.22;
/** A direction counts within 60 degrees of its own, which makes diagonals a little narrower. */
const MIN_COSINE = 0.5;
const DIRECTIONS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/**
 * Calls `follow` as a pointer goes down on `target` and moves, and with null when it goes up.
 * @param {HTMLElement} target
 * @param {(event: PointerEvent | null) => void} follow
 */
export function onHold(target, follow) {
  target.onpointerdown = (event) => {
    target.setPointerCapture(event.pointerId);
    follow(event);
  };
  target.onpointermove = (event) => target.hasPointerCapture(event.pointerId) && follow(event);
  target.onpointerup = target.onpointercancel = () => follow(null);
  // The focus stays on the screen, and a long press opens no menu.
  for (const type of ["mousedown", "contextmenu"]) {
    target.addEventListener(type, (event) => event.preventDefault());
  }
}

/** @param {(input: Input) => void} send */
export function connectScreenPad(send) {
  /** @type {(part: HTMLElement, down: boolean) => void} */
  const press = (part, down) => {
    if (part.classList.contains("held") === down) return;
    part.classList.toggle("held", down);
    const { code = "", key = code } = part.dataset;
    send({ kind: "screenPad", code, key, down });
  };
  for (const button of all("#pad button")) onHold(button, (event) => press(button, event !== null));

  const cross = byId("cross");
  onHold(cross, (event) => {
    const box = cross.getBoundingClientRect();
    const x = event ? (2 * (event.clientX - box.left)) / box.width - 1 : 0;
    const y = event ? (2 * (event.clientY - box.top)) / box.height - 1 : 0;
    const distance = Math.hypot(x, y);
    for (const arm of all("#cross [data-code]")) {
      const [dx, dy] = DIRECTIONS[/** @type {keyof typeof DIRECTIONS} */ (arm.dataset.code)];
      press(arm, distance > DEAD_ZONE && x * dx + y * dy > MIN_COSINE * distance);
    }
  });
}
