// The host's keyboard. It is the guest's while the screen has the focus; hotkeys work anywhere.

/** @import { Input } from "../protocol.js" */
import { byId, openDialog } from "../dom.js";

/** @param {(input: Input) => void} send */
export function connectKeyboard(send) {
  const screen = byId("screen");
  addEventListener("keydown", (event) => {
    const { code, key, repeat, target } = event;
    const alt = event.altKey && !event.getModifierState("AltGraph");
    const isHotkey = alt && /^(Key[A-Z]|Enter)$/.test(code);
    const isOnScreen = target === screen || target === document.body;
    const isWayOut = key === "Tab" && event.shiftKey;
    const isForBrowser = event.metaKey || isWayOut || (alt && key.startsWith("Arrow"));
    if (byId("player").hidden || openDialog() || isForBrowser || !(isOnScreen || isHotkey)) return;
    event.preventDefault();
    // Windows announces AltGr as Ctrl first.
    if (key === "AltGraph") send({ kind: "keyUp", code: "ControlLeft" });
    send({ kind: "keyDown", code, key, alt, repeat });
  });
  addEventListener("keyup", ({ code, key }) => {
    // macOS reports no key as going up while Command is held.
    send(key === "Meta" ? { kind: "blur" } : { kind: "keyUp", code });
  });
  for (const it of [window, screen]) it.addEventListener("blur", () => send({ kind: "blur" }));
}
