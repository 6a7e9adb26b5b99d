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
