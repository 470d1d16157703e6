// What the buttons and the hotkeys do to a running program.

/** @import { Bytes } from "./protocol.js" */
import { grab, hasMouse, isGrabbed } from "./controls/mouse.js";
import { changeDisks, nextFloppy } from "./disks.js";
import { byId } from "./dom.js";
import { offer } from "./download.js";
import { call, game } from "./emulator.js";
import { text } from "./language/index.js";
import { announce, attempt } from "./messages.js";
import { applyPace, displayName, fileStem, player } from "./player.js";
import { screenshot } from "./screen.js";
import { setVolume, sound } from "./sound/index.js";

let screenshots = 0;

/** @param {Bytes} file */
export function restoreSnapshot(file) {
  return attempt("cannotLoadSnapshot", async () => {
    await game("restore", { file });
    announce(text("snapshotLoaded"));
  });
}

/** @param {number} step */
function changeVolume(step) {
  setVolume(sound.volume + step, false);
  announce(text("volumeIs", sound.volume));
}

/** @param {"pad" | "keyboard"} panel */
function togglePanel(panel) {
  player.panel = player.panel === panel ? null : panel;
}

/**
 * An iPhone lets no page have the whole screen, and there the picture fills the window.
 * @param {boolean} on
 */
export async function setFullScreen(on) {
  player.isFullScreen = on;
  if (on && document.fullscreenEnabled) await document.documentElement.requestFullscreen();
  else if (document.fullscreenElement) await document.exitFullscreen();
}

/** @type {Record<string, () => unknown>} By the names in `data-action`, and those of the hotkeys. */
export const gameActions = {
  help: () => byId("menu", HTMLDialogElement).showModal(),
  pause() {
    player.isPaused = !player.isPaused;
    return applyPace();
  },
  resume: () => gameActions.pause(),
  async nextFrame() {
    player.isPaused = true;
    await applyPace();
    await game("nextFrame", {});
  },
  fastForward() {
    player.isFast = !player.isFast;
    return applyPace();
  },
  async rewind() {
    await game("rewind", {});
    announce(text("rewound", player.status?.seconds.toFixed(1) ?? 0));
  },
  saveSnapshot: () =>
    attempt("cannotSaveSnapshot", async () => {
      const [file, key, title] = [await game("snapshot", {}), player.status?.id, player.title];
      if (!file || !key || !title) return;
      await call("write", "snapshots", { key, name: displayName(title), file });
      announce(text("snapshotSaved"));
    }),
  loadSnapshot: () =>
    attempt("cannotLoadSnapshot", async () => {
      const [record] = await call("read", "snapshots", [player.status?.id ?? ""]);
      if (record?.file) await restoreSnapshot(record.file);
      else announce(text("noSnapshot"));
    }),
  async screenshot() {
    offer(`${fileStem()}-${String(++screenshots).padStart(3, "0")}.png`, await screenshot());
  },
  async recording() {
    const script = await game("recording", {});
    if (script) offer(`${fileStem()}-input.txt`, script);
  },
  volumeUp: () => changeVolume(1),
  volumeDown: () => changeVolume(-1),
  mute() {
    setVolume(sound.volume, !sound.isMuted);
    announce(sound.isMuted ? text("muted") : text("volumeIs", sound.volume));
  },
  fullScreen: () => setFullScreen(!player.isFullScreen),
  screenPad: () => togglePanel("pad"),
  screenKeyboard: () => togglePanel("keyboard"),
  async joystickKeys() {
    const on = !player.status?.keysAreJoystick;
    await game("setJoystickKeys", { on });
    announce(text(on ? "keysAreJoystick" : "keysAreKeys"));
  },
  async grabMouse() {
    const grabbed = !isGrabbed();
    await grab(grabbed);
    if (grabbed) announce(text(hasMouse() ? "mouseGrabbed" : "touchGrabbed"));
  },
  disks: changeDisks,
  nextFloppy0: () => nextFloppy(0),
  nextFloppy1: () => nextFloppy(1),
  reset: () => game("reset", {}),
};
