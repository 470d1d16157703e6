// The built-in games, and their cards on the first page.

import { byId, element } from "./dom.js";
import { label } from "./language/index.js";

export const GAMES = /** @type {const} */ ([
  "duskwing",
  "pacman",
  "reversi",
  "mms",
  "lostwoods",
  "tictactoe",
]);

/** @param {string} name */
export function builtIn(name) {
  return GAMES.find((game) => game === name);
}

/** @param {(query: string) => void} go Follows a link without loading the page again. */
export function showGames(go) {
  for (const game of GAMES) {
    const src = new URL(`games/${game}.png`, import.meta.url).href;
    const link = element(
      "a",
      { href: `?program=${game}` },
      element("img", { src, alt: "", loading: "lazy" }),
      label("h3", game),
      label("p", `${game}About`),
    );
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(link.search);
    };
    byId("games").append(element("li", {}, link));
  }
}
