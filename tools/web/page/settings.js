// The dialog that says which program of a title runs, with what arguments and on what machine.

/** @import { Title } from "./protocol.js" */
import { byId, element } from "./dom.js";
import { text } from "./language/index.js";
import { joinArguments, splitArguments } from "./titles.js";

const dialog = byId("settings", HTMLDialogElement);
const [program, line] = [byId("start", HTMLSelectElement), byId("arguments", HTMLInputElement)];
/** Each has the name of the command's option. */
const selects = ["model", "memory", "pad1"].map((name) => byId(name, HTMLSelectElement));

byId("memory").append(
  ...Array.from({ length: 12 }, (_, index) => new Option(`${12 - index} MB`, String(12 - index))),
);

/**
 * Gives the title as the user wants it, or null.
 * @param {Title} title
 * @param {string} name
 * @param {string[]} choices
 * @returns {Promise<Title | null>}
 */
export async function askForSettings(title, name, choices) {
  byId("settings-title").textContent = text("runTitle", name);
  byId("start-field").hidden = choices.length === 0;
  program.replaceChildren(...choices.map((value) => element("option", { value }, value)));
  program.selectedIndex = Math.max(0, choices.indexOf(title.start));
  line.value = joinArguments(title.arguments);
  for (const select of selects) {
    select.value = title.options.findLast(([option]) => option === select.id)?.[1] ?? "";
    select.selectedIndex = Math.max(0, select.selectedIndex);
  }
  const before = selects.map((select) => select.value);

  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue !== "run") return null;
  const changed = selects.filter((select, index) => select.value !== before[index]);
  return {
    ...title,
    start: program.value || title.start,
    arguments: splitArguments(line.value),
    options: [
      ...title.options,
      ...changed.map((it) => /** @type {[string, string]} */ ([it.id, it.value])),
    ],
  };
}
