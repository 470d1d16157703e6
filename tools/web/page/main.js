// Connects the page's parts.

/** @import { Input } from "./protocol.js" */
import { gameActions } from "./actions.js";
import { connectGamepads } from "./controls/gamepads.js";
import { connectKeyboard } from "./controls/keyboard.js";
import { connectMouse } from "./controls/mouse.js";
import { connectScreenKeyboard } from "./controls/screen-keyboard.js";
import { connectScreenPad } from "./controls/screen-pad.js";
import { all, byId, openDialog } from "./dom.js";
import { call, game, listeners, prepare } from "./emulator.js";
import { showGames } from "./games.js";
import { switchLanguage, translatePage } from "./language/index.js";
import { attempt, showProblem } from "./messages.js";
import { followAddress, go, openFiles, showHome, start, startWithSettings } from "./navigation.js";
import { onDrop, onPick, readFiles } from "./picker.js";
import { applyPace, noteStatus, player, render } from "./player.js";
import { exportAll, forgetSaving, importSaves, noteSaving, showSavedData } from "./saved-data.js";
import { draw } from "./screen.js";
import { setVolume, sound } from "./sound/index.js";

/** @type {Record<string, () => unknown>} */
const actions = {
  ...gameActions,
  quit: () => go(""),
  restart: () => attempt("cannotStart", () => player.title && start(player.title)),
  settings: startWithSettings,
  openFiles: () => byId("files").click(),
  openFolder: () => byId("folder").click(),
  savedData: showSavedData,
  import: () => byId("saves").click(),
  exportAll,
  language: switchLanguage,
  close: () => {},
};

/** @param {string} name */
async function perform(name) {
  const done = attempt("cannotDo", actions[name]);
  render();
  await done;
  render();
}

/** @param {Input} input */
function send(input) {
  if (!player.title) return;
  void attempt("cannotDo", async () => {
    const hotkey = await game("input", input);
    if (hotkey) await perform(hotkey);
  });
}

function connectButtons() {
  for (const button of all("button[data-action]")) {
    button.onclick = (event) => {
      const action = button.dataset.action ?? "";
      if (action === "close" || button.closest("#menu, #disks")) button.closest("dialog")?.close();
      // After a click the keys are the guest's again. Who came by Tab stays among the buttons.
      const keepsFocus = event.detail === 0 && button.closest(".bar");
      if (player.title && !keepsFocus && !openDialog()) byId("screen").focus();
      void perform(action);
    };
  }
  const volume = byId("volume", HTMLInputElement);
  volume.oninput = () => setVolume(volume.valueAsNumber, false);
}

function connectDialogs() {
  const pacer = new MutationObserver(() => void attempt("cannotDo", applyPace));
  for (const dialog of /** @type {HTMLDialogElement[]} */ (all("dialog"))) {
    pacer.observe(dialog, { attributeFilter: ["open"] });
    // Only its backdrop is the dialog itself; the rest is covered by its children.
    dialog.onmousedown = (event) => event.target === dialog && dialog.close();
    dialog.addEventListener("close", () => {
      if (dialog.contains(byId("news"))) document.body.append(byId("news"));
      byId("problems").append(...dialog.querySelectorAll(".problem.lasting"));
      dialog.querySelector(".problems")?.replaceChildren();
    });
  }
}

listeners.picture = (picture) => {
  draw(picture);
  requestAnimationFrame(() => void attempt("cannotDo", () => call("pictureShown")));
};
listeners.status = (status) => player.title && noteStatus(status);
listeners.notice = (notice) => showProblem("notice", notice).classList.add("mild");
listeners.saving = noteSaving;
listeners.failed = (message) => {
  player.title = null;
  forgetSaving();
  showHome();
  showProblem("emulatorFailed", message);
};
sound.onChange = render;

for (const connect of [
  connectKeyboard,
  connectMouse,
  connectGamepads,
  connectScreenPad,
  connectScreenKeyboard,
]) {
  connect(send);
}
connectButtons();
connectDialogs();
onDrop(openFiles);
onPick("files", openFiles);
onPick("folder", openFiles);
onPick("saves", (picked) => {
  if (/\.snapshot$/i.test(picked[0].path)) return openFiles(picked);
  return attempt("cannotImport", async () => importSaves(await readFiles(picked)));
});
addEventListener("popstate", followAddress);
document.addEventListener("visibilitychange", () => void attempt("cannotDo", applyPace));
document.addEventListener("pointerlockchange", render);
document.addEventListener("fullscreenchange", () => {
  player.isFullScreen = document.fullscreenElement !== null;
  // Where a browser allows it, Esc stays the guest's, and has to be held to leave full screen.
  if (player.isFullScreen) navigator.keyboard?.lock(["Escape"]).catch(() => {});
  render();
});

showGames(go);
translatePage();
byId("unsupported").remove();
// A failure is told when the module is needed, and fetched again.
prepare().catch(() => {});
void followAddress();
