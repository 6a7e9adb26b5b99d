// Small things that arrays lack.

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/** @param {number} count */
export function upTo(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/** @param {string[]} texts */
export function numbered(texts) {
  return texts.map((text, index) => /** @type {[number, string]} */ ([index, text]));
}
