// How figures and lists are written, as on the site's other pages.

const FIGURES = [0, 1, 2].map(
  (digits) => new Intl.NumberFormat("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits }),
);
const LIST = new Intl.ListFormat("en-GB");

/**
 * @param {number} amount
 * @param {string | null} currency
 */
export function money(amount, currency, decimals = 0) {
  const figure = FIGURES[decimals].format(Math.abs(amount));
  const sum = /^\p{L}+$/u.test(currency ?? "") ? `${figure} ${currency}` : `${currency ?? ""}${figure}`;
  return amount < 0 ? `−${sum}` : sum;
}

/** @param {number} chance */
export function percent(chance, decimals = 0) {
  return `${FIGURES[decimals].format(100 * chance)}%`;
}

/** @param {number} chance */
export function roughly(chance) {
  return chance < 0.005 ? "<1%" : chance > 0.995 ? ">99%" : percent(chance);
}

/** @param {number} change in a chance */
export function points(change, decimals = 1) {
  const figure = FIGURES[decimals].format(100 * Math.abs(change));
  return /[1-9]/.test(figure) ? `${change < 0 ? "−" : "+"}${figure}` : figure;
}

/**
 * @param {number} count
 * @param {string} thing
 */
export function counted(count, thing) {
  return `${FIGURES[0].format(count)} ${thing}${count === 1 ? "" : "s"}`;
}

/**
 * A letter or two that tell one name from the others.
 * @type {(names: string[], me: number) => string}
 */
export function initials(names, me) {
  const ways = names.map((name, place) => {
    const [first, ...rest] = name;
    return ["", rest[0] ?? "", rest.at(-1) ?? "", String(place + 1)].map((more) => first.toUpperCase() + more.trim());
  });
  return ways[me].find((mark, way) => ways.every((other, each) => each === me || other[way] !== mark)) ?? "";
}

/** @param {string} words */
export function sentence(words) {
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}

/** @param {string[]} things */
export function listed(things) {
  return LIST.format(things);
}

/**
 * The words of a text, without case, accents or punctuation.
 * @param {string} text
 * @returns {string[]}
 */
export function bareWords(text) {
  const plain = text.normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return plain.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
