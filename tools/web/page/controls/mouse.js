// The mouse, or a finger on the picture. The guest's pointer follows it, unless it is grabbed:
// then the guest gets its motion, and the picture is a trackpad to a finger.

/** @import { Input } from "../protocol.js" */
import { byId } from "../dom.js";

/** A finger that moves fewer pixels than this has tapped. */
const TAP_DISTANCE = 8;
const canvas = byId("picture", HTMLCanvasElement);
let isTrackpad = false;

export const hasMouse = () => matchMedia("(pointer: fine)").matches;
export const isGrabbed = () => isTrackpad || document.pointerLockElement === canvas;

/** @param {boolean} grabbed */
export async function grab(grabbed) {
  isTrackpad = grabbed && !hasMouse();
  if (grabbed && !isTrackpad) await canvas.requestPointerLock();
  else if (document.pointerLockElement) document.exitPointerLock();
}

/** @param {(input: Input) => void} send */
export function connectMouse(send) {
  const held = [false, false];
  let [travelled, last] = [0, { clientX: 0, clientY: 0 }];

  /**
   * @param {boolean} right
   * @param {boolean} down
   */
  function setButton(right, down) {
    if (held[Number(right)] !== down) send({ kind: "mouseButton", right, down });
    held[Number(right)] = down;
  }

  /** @param {PointerEvent} event */
  function pointAt({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    /** @type {(part: number, size: number) => number} */
    const pixel = (part, size) => Math.max(0, Math.min(Math.floor(part * size), size - 1));
    const x = pixel((clientX - box.left) / box.width, canvas.width);
    send({ kind: "pointAt", x, y: pixel((clientY - box.top) / box.height, canvas.height) });
  }

  /** @param {PointerEvent} event */
  function onPointer(event) {
    const { type, clientX, clientY } = event;
    // A second finger is the right button.
    if (!event.isPrimary) return setButton(true, event.buttons > 0);
    const [x, y] = document.pointerLockElement
      ? [event.movementX, event.movementY]
      : [clientX - last.clientX, clientY - last.clientY];
    last = { clientX, clientY };
    travelled = type === "pointerdown" ? 0 : travelled + Math.hypot(x, y);
    const hasMoved = type === "pointermove" && (x !== 0 || y !== 0);
    if (isGrabbed() && hasMoved) send({ kind: "moveBy", x, y });
    else if (!isGrabbed() && (hasMoved || type === "pointerdown")) pointAt(event);
    if (isTrackpad) {
      if (type === "pointerup" && travelled < TAP_DISTANCE) setButton(false, true);
      return setButton(false, false);
    }
    setButton(false, (event.buttons & 1) !== 0);
    if (event.pointerType !== "touch") setButton(true, (event.buttons & 2) !== 0);
  }

  canvas.onpointerdown = (event) => {
    if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    onPointer(event);
  };
  canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = onPointer;
  canvas.oncontextmenu = (event) => event.preventDefault();
}
