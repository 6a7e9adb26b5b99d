// Saves a figure's picture as SVG or PNG.
import { chartAsSvg } from "#pages/charts.js";
import { all, element, one } from "#shared/dom.js";
import { save } from "#shared/files.js";
import { bareWords } from "#shared/words.js";

const SVG = "http://www.w3.org/2000/svg";
const PNG_SCALE = 2;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/**
 * A picture that is laid out in HTML, as the boxes and words that the reader sees.
 * @param {HTMLElement} picture
 */
function traced(picture) {
  const frame = picture.getBoundingClientRect();
  const svg = shape("svg", { viewBox: `${frame.x} ${frame.y} ${frame.width} ${frame.height}` });
  for (const part of all("*", picture)) {
    const { x, y, width, height } = part.getBoundingClientRect();
    const { backgroundColor, color, fontSize, fontWeight } = getComputedStyle(part);
    const stroke = part.matches(".square") ? "#8f9aa5" : "none";
    svg.append(shape("rect", { x, y, width, height, fill: backgroundColor, stroke }));
    const words = part.firstChild instanceof Text ? part.firstChild : new Text();
    for (const { 0: word, index } of words.data.matchAll(/\S+/g)) {
      const range = new Range();
      range.setStart(words, index);
      range.setEnd(words, index + word.length);
      const [box] = range.getClientRects();
      const font = { fill: color, "font-size": fontSize, "font-weight": fontWeight };
      if (box) svg.append(shape("text", { x: box.x, y: box.y + 0.8 * box.height, ...font }, word));
    }
  }
  return svg;
}

/** @param {HTMLElement} picture */
async function asSvg(picture) {
  if (picture.matches(".chart")) return chartAsSvg(picture);
  const isDrawn = picture.matches("svg");
  const svg = isDrawn ? /** @type {Element} */ (picture.cloneNode(true)) : traced(picture);
  const { width, height } = picture.getBoundingClientRect();
  const font = `font-family:${getComputedStyle(picture).fontFamily};${isDrawn ? "text-anchor:middle;" : ""}`;
  for (const [name, value] of Object.entries({ width, height, style: `${font}background:white` })) {
    svg.setAttribute(name, String(value));
  }
  return new XMLSerializer().serializeToString(svg);
}

/**
 * @param {string} svg
 * @returns {Promise<Blob | null>}
 */
async function asPng(svg) {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = element("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export function offerPictures() {
  for (const button of all("button[data-save]")) {
    const figure = /** @type {Element} */ (button.closest("figure"));
    const kind = button.dataset.save;
    button.onclick = async () => {
      const svg = await asSvg(one(".chart, [role=img]", figure));
      const file = svg && (kind === "png" ? await asPng(svg) : new Blob([svg], { type: "image/svg+xml" }));
      const name = bareWords(one("figcaption", figure).textContent ?? "").join("-");
      if (file) save(`${name.slice(0, 60) || "figure"}.${kind}`, file);
    };
  }
}
