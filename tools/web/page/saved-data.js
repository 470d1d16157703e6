// The dialog that lists saves, snapshots and backups, and the news of what guests save.

/** @import { Key } from "./language/index.js" */
/** @import { Events, NamedFile, StoredRecord } from "./protocol.js" */
import { byId, element } from "./dom.js";
import { offer } from "./download.js";
import { call } from "./emulator.js";
import { label, language, text } from "./language/index.js";
import { announce, attempt, showProblem } from "./messages.js";
import { BACKUP } from "./worker/store.js";

const dialog = byId("saved-data", HTMLDialogElement);
/** @type {HTMLElement | undefined} Says that the store refuses, for as long as it does. */
let warning;
let hasSaved = false;
let isWaiting = false;

addEventListener("beforeunload", (event) => isWaiting && event.preventDefault());

/** @param {Events["saving"]} state */
export function noteSaving(state) {
  const wasWaiting = isWaiting;
  isWaiting = state.isWaiting;
  if (state.failure) {
    const { name, message } = state.failure;
    const cause = name === "QuotaExceededError" ? text("storeIsFull") : message;
    const remedy = label("button", "exportAll", { onclick: exportAll });
    warning ??= showProblem("cannotSave", `${cause}\n${text("exportMeanwhile")}`, remedy);
    warning.classList.add("lasting");
  } else if (wasWaiting && !isWaiting && (warning || !hasSaved)) {
    warning?.remove();
    [warning, hasSaved] = [undefined, true];
    announce(text("saved"));
    // Else a browser that is short of room may clear the store.
    void navigator.storage?.persist?.();
  }
}

/** For when the emulator has failed, and taken with it whatever it had yet to store. */
export function forgetSaving() {
  warning?.remove();
  [warning, isWaiting] = [undefined, false];
}

export function exportAll() {
  return attempt("cannotUseStore", async () => {
    const { file, leftOut } = await call("exportSaves");
    offer("x68kit.x68save", file);
    if (leftOut.length > 0) showProblem("notice", leftOut.join("\n"));
  });
}

/** @param {NamedFile[]} files */
export async function importSaves(files) {
  for (const { path, bytes } of files) {
    await attempt("cannotImport", async () => {
      const names = await call("importSaves", bytes).catch(({ name, message }) => {
        throw Object.assign(new Error(`${path}: ${message}`), { name });
      });
      announce(text("imported", names.join(", ") || path));
    });
  }
  if (dialog.open) await refresh();
}

export async function showSavedData() {
  byId("records").replaceChildren();
  dialog.showModal();
  await refresh();
}

/** @typedef {(record: StoredRecord) => unknown} Work */

/** @type {(extension: string) => Work} */
const exporter =
  (extension) =>
  ({ name, file }) => {
    if (file) offer(`${name.split("/").at(-1)}.${extension}`, file);
  };

/** @type {(table: "saves" | "snapshots") => Work} */
const remover = (table) => async (record) => {
  if (confirm(text("confirmDelete", record.name)))
    await call("write", table, { ...record, file: null });
};

/** @param {StoredRecord} record */
async function putAside(record) {
  await call("replaceSaves", [{ ...record, file: null }]);
  announce(text("wasPutAside", record.name));
}

/** @param {StoredRecord} record */
async function restore({ name, file }) {
  if (file) await importSaves([{ path: name, bytes: file }]);
}

function refresh() {
  return attempt("cannotUseStore", async () => {
    const [saves, snapshots] = await Promise.all([
      call("read", "saves"),
      call("read", "snapshots"),
    ]);
    const isBackup = (/** @type {StoredRecord} */ record) => record.key.startsWith(BACKUP);
    const exportSave = exporter("x68save");
    const groups = [
      ...group(
        "saves",
        saves.filter((it) => !isBackup(it)),
        { export: exportSave, putAside },
      ),
      ...group("snapshots", snapshots, {
        export: exporter("snapshot"),
        delete: remover("snapshots"),
      }),
      ...group("backups", saves.filter(isBackup), {
        export: exportSave,
        restore,
        delete: remover("saves"),
      }),
    ];
    const records = byId("records");
    const hadFocus = records.contains(document.activeElement);
    records.replaceChildren(
      ...(groups.length ? groups : [label("p", "nothingSaved", { className: "empty" })]),
    );
    byId("export-all", HTMLButtonElement).disabled = !isWaiting && saves.every(isBackup);
    if (hadFocus) records.focus();
  });
}

/**
 * @param {Key} heading
 * @param {StoredRecord[]} records
 * @param {Partial<Record<Key, Work>>} actions
 */
function group(heading, records, actions) {
  const rows = records
    .sort((a, b) => (b.written ?? 0) - (a.written ?? 0))
    .map((record) => {
      const when = new Date(record.written ?? 0).toLocaleString(language, {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const size = `${Math.ceil((record.file?.length ?? 0) / 1024).toLocaleString(language)} KB`;
      const buttons = Object.entries(actions).map(([key, work]) => {
        const onclick = async () => {
          await attempt("cannotDo", () => work(record));
          if (key !== "export") await refresh();
        };
        return label("button", /** @type {Key} */ (key), { onclick });
      });
      const words = [element("bdi", {}, record.name), element("small", {}, `${when} · ${size}`)];
      return element(
        "li",
        {},
        element("div", {}, ...words),
        element("div", { className: "buttons" }, ...buttons),
      );
    });
  return rows.length ? [label("h3", heading), element("ul", {}, ...rows)] : [];
}
