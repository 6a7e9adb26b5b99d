// Marks the reader's place in the contents, unfolds what a link leads to, and takes their board along.
import { all } from "#shared/dom.js";

/** @param {string} hash */
function target(hash) {
  return document.getElementById(hash.slice(1));
}

export function followContents() {
  const links = /** @type {HTMLAnchorElement[]} */ (all("#TOC a"));
  document.addEventListener("scroll", () => {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const isReached = (/** @type {HTMLAnchorElement} */ link) =>
      atEnd || (target(link.hash)?.getBoundingClientRect().top ?? Infinity) < innerHeight / 3;
    const current = links.findLast(isReached) ?? links[0];
    for (const link of links) link.classList.toggle("active", link === current);
  });
  const unfold = () => target(location.hash)?.querySelector(":scope > details")?.setAttribute("open", "");
  addEventListener("hashchange", unfold);
  unfold();
}

/** @param {string} [board] By default, the one that the page is about. */
export function carryBoardAlong(board = all("[data-board]")[0]?.dataset.board) {
  for (const link of /** @type {HTMLAnchorElement[]} */ (all("a[href]"))) {
    const isForBoards = /\/(planner|analysis)\.html$/.test(link.pathname) && link.pathname !== location.pathname;
    if (board && isForBoards && !link.hash.includes("&")) link.hash = String(new URLSearchParams({ board }));
  }
}
