// What the page tells the user: passing news, and problems, which stay until they are dismissed.

/** @import { Key } from "./language/index.js" */
import { all, byId, element, openDialog } from "./dom.js";
import { label, text } from "./language/index.js";

const NEWS_MILLISECONDS = 2500;
const MAX_PROBLEMS = 3;
let timer = 0;

/** @param {string} message */
export function announce(message) {
  const news = byId("news");
  // All that is outside a modal dialog is dimmed, and hidden from screen readers.
  (openDialog() ?? document.body).append(news);
  news.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => (news.textContent = ""), NEWS_MILLISECONDS);
}

/**
 * @param {Key} headline
 * @param {string} detail
 * @param {HTMLElement[]} remedies
 */
export function showProblem(headline, detail, ...remedies) {
  const list = openDialog()?.querySelector(".problems") ?? byId("problems");
  const close = element("button", { className: "icon", onclick: () => problem.remove() }, "×");
  close.ariaLabel = text("dismiss");
  const words = element(
    "div",
    {},
    label("strong", headline),
    element("p", {}, detail),
    ...remedies,
  );
  const problem = element("div", { className: "problem", role: "alert" }, words, close);
  [...list.children].find((old) => old.textContent === problem.textContent)?.remove();
  list.append(problem);
  if (list.children.length > MAX_PROBLEMS) list.firstElementChild?.remove();
  return problem;
}

/** Those that have a remedy stay for as long as it is needed. */
export function clearProblems() {
  for (const problem of all(".problem:not(.lasting)")) problem.remove();
}

/**
 * @param {Key} headline
 * @param {unknown} error
 */
export function showFailure(headline, error) {
  const { name, message } = /** @type {{ name?: string, message?: string }} */ (error);
  // Whoever aborts something says why.
  if (name === "AbortError") return;
  if (name === "QuotaExceededError") showProblem(headline, text("storeIsFull"));
  else
    showProblem(name === "DownloadError" ? "cannotDownload" : headline, message ?? String(error));
}

/**
 * Does some work, and shows its failure under `headline`.
 * @param {Key} headline
 * @param {() => unknown} work
 */
export async function attempt(headline, work) {
  try {
    await work();
  } catch (error) {
    showFailure(headline, error);
  }
}
