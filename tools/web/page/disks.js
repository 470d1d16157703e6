// Changing the floppies of a machine that has booted one.

/** @import { NamedFile } from "./protocol.js" */
import { byId } from "./dom.js";
import { call, game } from "./emulator.js";
import { text } from "./language/index.js";
import { announce } from "./messages.js";

const dialog = byId("disks", HTMLDialogElement);
const selects = [0, 1].map((drive) => byId(`drive${drive}`, HTMLSelectElement));

/**
 * @param {number} drive
 * @param {number | null} number
 */
async function announceFloppy(drive, number) {
  const name = number === null ? undefined : (await game("status", {}))?.floppies[number];
  announce(text("inserted", drive, name ?? text("emptyDrive")));
}

/** @param {number} drive */
export async function nextFloppy(drive) {
  await announceFloppy(drive, await game("nextFloppy", { drive }));
}

/**
 * Says whether the files are floppies, and so have joined the set.
 * @param {NamedFile[]} files
 */
export async function addFloppies(files) {
  const inserted = await call("addFloppies", files);
  if (inserted) await announceFloppy(...inserted);
  return inserted !== null;
}

export async function changeDisks() {
  const status = await game("status", {});
  if (!status) return;
  const before = status.drives.map((number) => String(number ?? ""));
  selects.forEach((select, drive) => {
    const floppies = status.floppies.map(
      (name, number) => new Option(`${number + 1}. ${name}`, String(number)),
    );
    select.replaceChildren(new Option(text("emptyDrive"), ""), ...floppies);
    let shown = (select.value = before[drive]);
    // A floppy is in one drive only.
    select.onfocus = () => (shown = select.value);
    select.onchange = () => {
      const other = selects[1 - drive];
      if (select.value && other.value === select.value)
        other.value = shown === select.value ? "" : shown;
      shown = select.value;
    };
  });

  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  for (const [drive, { value }] of dialog.returnValue === "insert" ? selects.entries() : []) {
    if (value === before[drive]) continue;
    const number = value ? Number(value) : null;
    await game("insert", { drive, number });
    await announceFloppy(drive, number);
  }
}
