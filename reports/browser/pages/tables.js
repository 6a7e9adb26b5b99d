// Sorts the tables, and copies the SQL beneath them.
import { all, one } from "#shared/dom.js";

/** @param {HTMLTableCellElement} header */
function sortBy(header) {
  const ascending = header.getAttribute("aria-sort") !== "ascending";
  const table = /** @type {HTMLTableElement} */ (header.closest("table"));
  const keyOf = (/** @type {HTMLTableRowElement} */ row) => {
    const cell = row.cells[header.cellIndex];
    return "value" in cell.dataset ? Number(cell.dataset.value) : (cell.textContent ?? "");
  };
  /** @type {(a: number | string, b: number | string) => number} */
  const order = (a, b) => {
    // Blanks in a column of figures go last, either way.
    if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
    const gap = typeof a === "number" ? a - Number(b) : a.localeCompare(String(b), undefined, { numeric: true });
    return ascending ? gap : -gap;
  };
  const [body] = table.tBodies;
  body.append(...[...body.rows].sort((a, b) => order(keyOf(a), keyOf(b))));
  for (const other of all("th", table)) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
}

/** @param {HTMLElement} button */
async function copySql(button) {
  const code = one("code", /** @type {Element} */ (button.parentElement));
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => button.replaceChildren("Copy"), 1500);
}

export function startTables() {
  for (const button of all("table.data th button")) {
    button.onclick = () => sortBy(/** @type {HTMLTableCellElement} */ (button.parentElement));
  }
  for (const button of all(".sql button")) button.onclick = () => copySql(button);
}
