// The sound device and its volume.

import { byId } from "../dom.js";
import { call, compiledModule } from "../emulator.js";
import { unusedImports } from "../instance.js";
import { prefer, preference } from "../preferences.js";
import { Speaker } from "./speaker.js";

export const MAX_VOLUME = 10;
const SCRIPT_PERIOD = 2048;

export const sound = {
  volume: Math.min(Number.parseInt(preference("volume") ?? `${MAX_VOLUME}`) || 0, MAX_VOLUME),
  isMuted: preference("muted") === "true",
  /** A browser keeps a page silent until the user has touched it. */
  isBlocked: false,
  onChange: () => {},
};

/** @typedef {{ node: AudioNode, feed: (port: MessagePort) => void }} Source */
/** @type {{ context: AudioContext, gain: GainNode, source: Promise<Source> } | undefined} */
let device;
let isWanted = false;

/** @param {number} count */
function noteGaps(count) {
  byId("player").dataset.gaps = String(count);
}

/**
 * @param {AudioContext} context
 * @returns {Promise<Source>}
 */
async function workletSource(context) {
  await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
  const node = new AudioWorkletNode(context, "x68kit", {
    numberOfInputs: 0,
    outputChannelCount: [2],
    processorOptions: { module: await compiledModule(), devicePeriod: context.baseLatency },
  });
  node.port.onmessage = ({ data }) => noteGaps(data);
  return { node, feed: (port) => node.port.postMessage(port, [port]) };
}

/**
 * For a page that comes over plain HTTP from another computer, where browsers offer no worklet.
 * @param {AudioContext} context
 * @returns {Promise<Source>}
 */
async function scriptSource(context) {
  const module = await compiledModule();
  const speaker = new Speaker(await WebAssembly.instantiate(module, unusedImports(module)));
  const node = context.createScriptProcessor(SCRIPT_PERIOD, 0, 2);
  node.onaudioprocess = ({ outputBuffer }) => {
    speaker.fill(
      [0, 1].map((side) => outputBuffer.getChannelData(side)),
      context.sampleRate,
    );
  };
  const devicePeriod = SCRIPT_PERIOD / context.sampleRate;
  return { node, feed: (port) => speaker.listenTo({ port, devicePeriod, onGap: noteGaps }) };
}

function openDevice() {
  const context = new AudioContext();
  const gain = new GainNode(context, { gain: 0 });
  gain.connect(context.destination);
  context.onstatechange = update;
  const source = (context.audioWorklet ? workletSource : scriptSource)(context);
  for (const type of ["pointerup", "keydown", "click"]) {
    addEventListener(type, () => sound.isBlocked && void context.resume(), { capture: true });
  }
  return { context, gain, source };
}

/** Connects the worker to the device, for a game that begins. */
export async function startSound() {
  isWanted = true;
  device ??= openDevice();
  void device.context.resume();
  const { node, feed } = await device.source;
  node.connect(device.gain);
  const channel = new MessageChannel();
  feed(channel.port1);
  await call("connectSpeaker", channel.port2);
  update();
}

export function stopSound() {
  isWanted = false;
  void device?.context.suspend();
}

/**
 * @param {number} volume
 * @param {boolean} isMuted
 */
export function setVolume(volume, isMuted) {
  sound.volume = Math.max(0, Math.min(volume, MAX_VOLUME));
  sound.isMuted = isMuted;
  prefer("volume", sound.volume);
  prefer("muted", isMuted);
  update();
}

function update() {
  if (device) {
    // Squaring makes the steps sound more nearly even.
    const level = sound.isMuted ? 0 : (sound.volume / MAX_VOLUME) ** 2;
    const { context, gain } = device;
    gain.gain.setTargetAtTime(level, context.currentTime, 0.005);
    sound.isBlocked = isWanted && context.state !== "running";
    if (isWanted) call("setHeard", level > 0 && !sound.isBlocked).catch(() => {});
  }
  sound.onChange();
}
