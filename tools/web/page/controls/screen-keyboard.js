// The keyboard on the screen, with every key of the X68000's. A phone shows one block at a time.

/** @import { Input } from "../protocol.js" */
import { all, byId, element } from "../dom.js";
import { onHold } from "./screen-pad.js";

/** Keys by their names in input scripts. `Next` shows the next block. */
const BLOCKS = [
  `1 2 3 4 5 6 7 8 9 0
   Q W E R T Y U I O P
   A S D F G H J K L Backspace
   Shift Z X C V B N M Up Return
   Next Esc Ctrl Space . Left Down Right`,
  `F1 F2 F3 F4 F5 F6 F7 F8 F9 F10
   - ^ \\ @ [ ] ; : , / _
   Tab Home Ins Del Undo RollUp RollDown Help
   Shift XF1 XF2 XF3 XF4 XF5 Opt1 Opt2
   Next Caps Kana Romaji Code Hiragana Zenkaku`,
  `Break Clr PadDivide PadMultiply PadMinus
   Copy Pad7 Pad8 Pad9 PadPlus
   Kigou Pad4 Pad5 Pad6 PadEqual
   Touroku Pad1 Pad2 Pad3 Enter
   Next Pad0 PadComma PadPeriod`,
];

/** @type {Record<string, string>} */
const CAPS = {
  Next: "⋯",
  Backspace: "BS",
  Return: "⏎",
  Shift: "⇧",
  Space: "",
  Up: "↑",
  Down: "↓",
  Left: "←",
  Right: "→",
  "\\": "¥",
  RollUp: "ROLL UP",
  RollDown: "ROLL DOWN",
  Opt1: "OPT.1",
  Opt2: "OPT.2",
  Kana: "かな",
  Romaji: "ローマ字",
  Code: "コード",
  Hiragana: "ひらがな",
  Zenkaku: "全角",
  Kigou: "記号",
  Touroku: "登録",
  PadDivide: "/",
  PadMultiply: "*",
  PadMinus: "-",
  PadPlus: "+",
  PadEqual: "=",
  PadComma: ",",
  PadPeriod: ".",
};
/** The keys that have a second sign, and those signs. */
const [PLAIN, SHIFTED] = ["123456789-^\\@[];:,./", "!\"#$%&'()=~|`{}+*<>?"];
/** These stay down until the next key has been pressed, or they are tapped again. */
const MODIFIERS = ["Shift", "Ctrl", "Opt1", "Opt2"];

/** @param {(input: Input) => void} send */
export function connectScreenKeyboard(send) {
  const keyboard = byId("keyboard");
  const held = new Set();

  /** @type {(name: string, down: boolean) => void} */
  const set = (name, down) => {
    if (held.has(name) === down) return;
    held[down ? "add" : "delete"](name);
    for (const key of all("#keyboard button"))
      key.classList.toggle("held", held.has(key.dataset.key));
    send({ kind: "screenKey", name, down });
  };

  /** @param {string} name */
  function makeKey(name) {
    const cap = CAPS[name] ?? name.replace("Pad", "").toUpperCase();
    const key = element("button", { tabIndex: -1, ariaLabel: name }, cap);
    key.dataset.key = name;
    key.classList.toggle("word", cap.length > 1);
    if (name.length === 1 && PLAIN.includes(name))
      key.dataset.shifted = SHIFTED[PLAIN.indexOf(name)];
    onHold(key, (event) => {
      if (name === "Next") {
        const next = (Number(keyboard.dataset.block) + 1) % BLOCKS.length;
        if (!event) keyboard.dataset.block = String(next);
      } else if (MODIFIERS.includes(name)) {
        if (event?.type === "pointerdown") set(name, !held.has(name));
      } else {
        for (const it of event ? [name] : [name, ...MODIFIERS]) set(it, event !== null);
      }
    });
    return key;
  }

  const makeRow = (/** @type {string} */ row) =>
    element("div", {}, ...row.trim().split(" ").map(makeKey));
  keyboard.append(...BLOCKS.map((block) => element("div", {}, ...block.split("\n").map(makeRow))));
}
