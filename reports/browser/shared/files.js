// Loading the site's data and saving the reader's. A page opened from a file can load scripts, but can't fetch.
import { element, one } from "#shared/dom.js";

/** The address of the site's top folder. */
export const ROOT = new URL("..", /** @type {HTMLScriptElement} */ (one("script[src$='modules.js']")).src);

/** @type {Map<string, Promise<any>>} */
const loading = new Map();

/**
 * Runs a script once, and gives what it left in its element's `data`. After a failure it can be tried again.
 * @param {string} path under `assets`
 */
export function load(path) {
  if (!loading.has(path)) {
    const script = element("script", { src: new URL(`assets/${path}.js`, ROOT) });
    const loaded = new Promise((resolve, reject) => {
      script.onload = () => resolve(Reflect.get(script, "data"));
      script.onerror = () => {
        loading.delete(path);
        reject(new Error(`The file assets/${path}.js could not be loaded.`));
      };
    });
    loading.set(path, loaded);
    document.head.append(script);
  }
  return /** @type {Promise<any>} */ (loading.get(path));
}

/**
 * A file that was compressed and written as text.
 * @param {string} path
 */
export async function loadBytes(path) {
  const text = await load(path);
  loading.delete(path);
  return unpacked(text);
}

/** @param {string} text */
export async function unpacked(text) {
  const packed = await fetch(`data:application/gzip;base64,${text}`);
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function save(name, contents) {
  const href = URL.createObjectURL(contents);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * As in the site's other CSV files, text that a spreadsheet would run gets an apostrophe.
 * @param {(string | null)[][]} rows
 */
export function csv(rows) {
  const cell = (/** @type {string | null} */ value) => {
    const text = value ?? "";
    const runs = /^([\t\r]|\s*[=+\-@])/.test(text) && !/^[+-]\d[\d,.]*(e[+-]?\d+)?%?$/.test(text);
    const safe = runs ? `'${text}` : text;
    return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  return new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell).join(",")}\r\n`)], { type: "text/csv" });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
