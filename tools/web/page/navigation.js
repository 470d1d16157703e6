// Which view the page shows: the games, a download, or a program. The browser's history follows it.

/** @import { Picked } from "./picker.js" */
/** @import { Title } from "./protocol.js" */
import { restoreSnapshot, setFullScreen } from "./actions.js";
import { grab } from "./controls/mouse.js";
import { addFloppies } from "./disks.js";
import { all, byId } from "./dom.js";
import { call } from "./emulator.js";
import { text } from "./language/index.js";
import { attempt, clearProblems, showFailure, showProblem } from "./messages.js";
import { readFiles } from "./picker.js";
import { applyPace, displayName, player, render } from "./player.js";
import { importSaves } from "./saved-data.js";
import { clearScreen } from "./screen.js";
import { askForSettings } from "./settings.js";
import { startSound, stopSound } from "./sound/index.js";
import { titleOfFiles, titleOfLink } from "./titles.js";

/** Ends the loading that is under way, when the user goes elsewhere. */
let loading = new AbortController();

function beginLoading() {
  loading.abort();
  loading = new AbortController();
  return loading.signal;
}

/** @param {"home" | "loading" | "player"} name */
function showView(name) {
  for (const id of ["home", "loading", "player"]) byId(id).hidden = id !== name;
  document.body.dataset.view = name;
  render();
}

function closeDialogs() {
  for (const dialog of all("dialog[open]")) /** @type {HTMLDialogElement} */ (dialog).close();
}

/** Ends any program, and shows the games. */
export function showHome() {
  const hadProgram = player.title !== null;
  player.title = player.status = null;
  closeDialogs();
  stopSound();
  showView("home");
  if (hadProgram) {
    byId("home").focus();
    void attempt("cannotDo", () => Promise.all([call("quit"), grab(false), setFullScreen(false)]));
  }
}

/**
 * Runs a title, and asks which program if it has several. If it fails, what was running goes on.
 * @param {Title} title
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>} Whether it has started.
 */
export async function start(title, signal = beginLoading()) {
  try {
    await call("start", title);
  } catch (error) {
    const choices = title.files.length === 0 || signal.aborted ? [] : await call("choices", title);
    if (choices.length === 0) throw error;
    // The choice is within what was chosen before, unless that does not exist.
    if (title.start && !choices[0].toLowerCase().startsWith(`${title.start.toLowerCase()}/`)) {
      throw new Error(text("noSuchProgram", title.name, title.start), { cause: error });
    }
    const chosen = await askForSettings(title, displayName(title), choices);
    return chosen !== null && start(chosen, signal);
  }
  // What was running has gone by now, so only a user who has left it is spared this one.
  if (!player.title) signal.throwIfAborted();
  Object.assign(player, { title, status: null, isPaused: false, isFast: false });
  closeDialogs();
  clearProblems();
  clearScreen();
  showView("player");
  byId("screen").focus();
  void attempt("noSound", startSound);
  await applyPace();
  return true;
}

export async function startWithSettings() {
  const { title } = player;
  if (!title) return;
  const choices = title.files.length > 0 ? await call("choices", { ...title, start: "" }) : [];
  if (choices.length > 0 && title.start && !choices.includes(title.start))
    choices.push(title.start);
  const chosen = await askForSettings(title, displayName(title), choices);
  if (chosen) await attempt("cannotStart", () => start(chosen));
}

/** Shows what the address says. A page may have a link of its own, for an address that has none. */
export async function followAddress() {
  const signal = beginLoading();
  const isBare = !new URLSearchParams(location.search).get("program") && history.state === null;
  const link = new URLSearchParams(isBare ? document.body.dataset.link : location.search);
  showHome();
  if (!link.get("program")) return;
  /** @type {(name: string, received: number) => void} */
  const onProgress = (name, received) => {
    const key = received < 100_000 ? "loading" : "loadingSize";
    byId("progress").textContent = text(key, name, (received / 2 ** 20).toFixed(1));
  };
  onProgress("x68kit", 0);
  showView("loading");
  try {
    if (!(await start(await titleOfLink(link, signal, onProgress), signal))) showHome();
  } catch (error) {
    if (signal.aborted) return;
    showHome();
    showFailure("cannotStart", error);
  }
}

/** @param {string} query */
function pushAddress(query) {
  const url = new URL(location.href);
  const language = url.searchParams.get("lang");
  url.search = query;
  if (language) url.searchParams.set("lang", language);
  history.pushState({}, "", url);
}

/** @param {string} query */
export function go(query) {
  clearProblems();
  pushAddress(query);
  void followAddress();
}

/**
 * Does what the user's files are for: saves are imported, a snapshot is loaded, floppies go into a
 * machine that has booted one, and anything else starts.
 * @param {Picked[] | Promise<Picked[]>} picked
 */
export function openFiles(picked) {
  return attempt("cannotStart", async () => {
    const files = await readFiles(await picked);
    const allAre = (/** @type {RegExp} */ name) =>
      files.length > 0 && files.every((it) => name.test(it.path));
    if (allAre(/\.x68save$/i)) return importSaves(files);
    if (allAre(/\.snapshot$/i)) {
      if (player.title) return restoreSnapshot(files[0].bytes);
      return showProblem("cannotLoadSnapshot", text("snapshotNeedsProgram"));
    }
    closeDialogs();
    if (player.status?.isBooted && !player.status.end && (await addFloppies(files))) return;
    const signal = beginLoading();
    if (!player.title) showView("home");
    if (await start(titleOfFiles(files), signal)) pushAddress("");
  });
}
