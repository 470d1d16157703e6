// The X68000's picture, on a canvas that has a pixel for each of its own.

/** @import { Picture } from "./protocol.js" */
import { byId } from "./dom.js";

/** From this magnification on, whole pixels look even enough to be left unsmoothed. */
const MIN_CRISP_SCALE = 2;

const canvas = byId("picture", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

function chooseScaling() {
  const scale = (canvas.clientWidth * devicePixelRatio) / canvas.width;
  canvas.classList.toggle("crisp", scale >= MIN_CRISP_SCALE);
}
new ResizeObserver(chooseScaling).observe(canvas);

/** @param {Picture} picture */
export function draw({ width, height, aspect, top, rows }) {
  canvas.style.setProperty("--aspect", String(aspect));
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
    chooseScaling();
  }
  context.putImageData(new ImageData(new Uint8ClampedArray(rows.buffer), width), 0, top);
}

export function clearScreen() {
  context.clearRect(0, 0, canvas.width, canvas.height);
}

/** @returns {Promise<Blob>} A PNG. */
export function screenshot() {
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("there is no picture"))));
  });
}
