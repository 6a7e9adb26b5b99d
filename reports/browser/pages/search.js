// Finds pages, boards, squares, tables and columns, in an index that `site/search.py` writes.
import { choice, keepChoice, onArrival } from "#shared/address.js";
import { note } from "#shared/controls.js";
import { element, make, show } from "#shared/dom.js";
import { load, messageOf, ROOT } from "#shared/files.js";
import { bareWords, counted } from "#shared/words.js";

/** @typedef {[title: string, where: string, link: string, text: string, rank: number]} Entry */

const MOST_SHOWN = 30;

/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/^licens/, "licenc"],
  [/^colour/, "color"],
  [/^harbour/, "harbor"],
  [/^cit(ing|ation|ations)$/, "cite"],
  [/^gaol/, "jail"],
];

/** @param {string} text */
function wordsOf(text) {
  return bareWords(text).map((word) => SPELLINGS.reduce((so, [other, ours]) => so.replace(other, ours), word));
}

/** @param {string} text */
function searchable(text) {
  return ` ${wordsOf(text).join(" ")} `;
}

/** @param {HTMLElement} page */
export async function start(page) {
  const index = load("search").then((/** @type {Entry[]} */ entries) =>
    entries.map((entry) => ({
      entry,
      title: searchable(entry[0]),
      all: searchable(`${entry[0]} ${entry[1]} ${entry[3]}`),
    })),
  );

  /** @param {string} typed */
  async function results(typed) {
    // A plural finds the singular too.
    const words = wordsOf(typed).map((word) => ` ${word.replace(/(?<=.{3}[^s])s$/, "")}`);
    if (!words.length) return [];
    const [seen, whole] = [new Set(), searchable(typed)];
    const scored = (await index)
      .filter(({ all }) => words.every((word) => all.includes(word)))
      .map(({ entry, title }) => {
        // Many boards have the same square, and many tables the same column. One of each comes first.
        const isRepeat = seen.has(title);
        seen.add(title);
        const inTitle = words.filter((word) => title.includes(word)).length / words.length;
        const isNamed = title === whole || (entry[0].includes(".") && title.endsWith(whole) && words.length > 1);
        return { entry, score: 8 * inTitle + 1.5 * Number(isNamed) - entry[4] - 20 * Number(isRepeat) };
      });
    const items = scored
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_SHOWN)
      .map(({ entry: [title, where, link, text] }) =>
        make(
          "li",
          {},
          make("a", { href: new URL(link, ROOT) }, title),
          note(where),
          text.length > 220 ? `${text.slice(0, 220)}…` : text,
        ),
      );
    return [
      make("p", { role: "status" }, `${counted(scored.length, "result")}.`),
      make("ul", { class: "results" }, ...items),
    ];
  }

  const found = element("div");
  const oninput = () => {
    keepChoice("q", field.value);
    look();
  };
  const field = element("input", { type: "search", autocomplete: "off", placeholder: "Boardwalk", oninput });
  const look = async () => show(found, ...(await results(field.value).catch((error) => [messageOf(error)])));
  const label = element("label", { class: "field" }, "Search for");
  label.append(field);
  page.replaceChildren(label, found);
  field.focus();
  onArrival(() => {
    field.value = choice("q") ?? "";
    look();
  });
}
