// The view of a running program: its state, and how the page shows that.

/** @import { Status, Title } from "./protocol.js" */
import { hasMouse, isGrabbed } from "./controls/mouse.js";
import { all, byId, openDialog } from "./dom.js";
import { game } from "./emulator.js";
import { builtIn } from "./games.js";
import { language, text } from "./language/index.js";
import { sound } from "./sound/index.js";

export const player = {
  /** @type {Title | null} */
  title: null,
  /** @type {Status | null} */
  status: null,
  isPaused: false,
  isFast: false,
  isFullScreen: false,
  /** @type {"pad" | "keyboard" | null} What is on the screen besides the picture. */
  panel: hasMouse() ? null : "pad",
};

/** @param {Title} title */
export function displayName({ name, files }) {
  const known = files.length === 0 && builtIn(name);
  return known ? text(known) : name;
}

/** The start of the names of the files that the user gets from this run. */
export function fileStem() {
  return player.title?.name.replace(/(?<=.)\.[^.]*$/, "") ?? "x68kit";
}

/** A game also stands still behind a dialog, and while its tab is hidden. */
export async function applyPace() {
  const isPaused = player.isPaused || document.hidden || openDialog() !== undefined;
  if (player.title) await game("setPace", { isPaused, isFast: player.isFast });
}

/** @param {Status} status */
export function noteStatus(status) {
  const [hadEnded, hasEnded] = [Boolean(player.status?.end), Boolean(status.end)];
  player.status = status;
  render();
  // Not one of its buttons, which a player who is still pressing keys would set off.
  if (hadEnded !== hasEnded && !openDialog()) byId(hasEnded ? "end" : "screen").focus();
}

/** @type {(id: string, content: string) => void} */
function setText(id, content) {
  if (byId(id).textContent !== content) byId(id).textContent = content;
}

export function render() {
  const { title, status } = player;
  document.title = title ? `${displayName(title)} – x68kit` : `x68kit – ${text("headline")}`;
  if (!title) return;
  const view = byId("player");
  const end = status?.end;
  view.dataset.state = end ? "ended" : player.isPaused ? "paused" : "running";
  view.dataset.frame = String(status?.frame ?? 0);
  view.dataset.cycles = String(status?.cycles ?? 0);
  view.dataset.seconds = String(status?.seconds ?? 0);
  view.classList.toggle("full", player.isFullScreen);
  setText("name", displayName(title));
  byId("pad").hidden = player.panel !== "pad" || Boolean(end);
  byId("keyboard").hidden = player.panel !== "keyboard" || Boolean(end);
  byId("enable-sound").hidden = !sound.isBlocked || sound.isMuted || Boolean(end);
  byId("volume", HTMLInputElement).valueAsNumber = sound.volume;

  byId("paused").hidden = !player.isPaused || Boolean(end);
  if (status && player.isPaused) {
    setText(
      "paused-at",
      text("pausedAt", ...[status.frame, status.cycles].map((it) => it.toLocaleString(language))),
    );
  }
  const isBuiltIn = title.files.length === 0;
  const keys = isBuiltIn && text(title.name === "duskwing" ? "duskwingKeys" : "builtInKeys");
  setText("keys", keys || (status?.keysAreJoystick ? text("keysAreJoystick") : ""));

  byId("end").hidden = !end;
  if (end) {
    byId("end").classList.toggle("failure", end.status !== 0);
    setText("end-status", end.isCrash ? text("crashed") : text("ended", end.status));
    for (const [id, content] of [
      ["report", end.report],
      ["screen-text", end.screenText],
    ]) {
      byId(`${id}-details`).hidden = !content;
      setText(String(id), content ?? "");
    }
  }
  renderButtons(status);
}

/** @param {Status | null} status */
function renderButtons(status) {
  /** @type {Record<string, boolean | undefined>} */
  const pressed = {
    pause: player.isPaused,
    fastForward: player.isFast,
    mute: sound.isMuted,
    fullScreen: player.isFullScreen,
    screenPad: player.panel === "pad",
    screenKeyboard: player.panel === "keyboard",
    joystickKeys: Boolean(status?.keysAreJoystick),
    grabMouse: isGrabbed(),
  };
  const hasEnded = Boolean(status?.end);
  /** @type {Record<string, boolean | undefined>} */
  const disabled = {
    pause: hasEnded,
    nextFrame: hasEnded,
    fastForward: hasEnded,
    saveSnapshot: hasEnded,
    recording: !status?.isRecorded,
  };
  for (const button of all("button[data-action]")) {
    const action = button.dataset.action ?? "";
    if (action in pressed) button.ariaPressed = String(pressed[action]);
    if (action in disabled) button.toggleAttribute("disabled", Boolean(disabled[action]));
  }
  for (const it of all(".booted")) it.hidden = !status?.isBooted;
}
