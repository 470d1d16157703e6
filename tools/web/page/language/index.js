// The page's words, in English or Japanese. An element names its own in `data-text`, or in
// `data-label` if it shows only an icon.

import { all, element } from "../dom.js";
import { prefer, preference } from "../preferences.js";
import { en } from "./en.js";
import { ja } from "./ja.js";

/** @typedef {keyof typeof en} Key */

const wishes = [
  new URLSearchParams(location.search).get("lang"),
  preference("language"),
  ...navigator.languages,
];
export let language =
  wishes
    .map((wish) => wish?.toLowerCase().split("-")[0])
    .find((it) => it === "ja" || it === "en") ?? "en";

/**
 * @param {Key} key
 * @param {(string | number)[]} values What `{0}`, `{1}` and so on stand for.
 */
export function text(key, ...values) {
  const pattern = (language === "ja" ? ja : en)[key];
  return pattern.replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/**
 * An element whose text follows the language.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Key} key
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 */
export function label(tag, key, properties) {
  const made = element(tag, properties, text(key));
  made.dataset.text = key;
  return made;
}

export function translatePage() {
  document.documentElement.lang = language;
  for (const it of all("[data-text]")) it.textContent = text(/** @type {Key} */ (it.dataset.text));
  for (const it of all("[data-label]")) {
    it.ariaLabel = text(/** @type {Key} */ (it.dataset.label));
    const keys = it.ariaKeyShortcuts ? ` (${it.ariaKeyShortcuts})` : "";
    if (it instanceof HTMLButtonElement) it.title = it.ariaLabel + keys;
  }
  for (const it of all("[data-text=otherLanguage]")) it.lang = language === "ja" ? "en" : "ja";
}

export function switchLanguage() {
  language = language === "ja" ? "en" : "ja";
  prefer("language", language);
  translatePage();
}
