// Draws the charts, sorts the tables, copies SQL, switches between choices and marks the reader's place.
"use strict";

function drawChart(element, spec) {
  return vegaEmbed(element, spec, { actions: false, renderer: "svg" });
}

// A chart takes its width from the page, so a hidden one waits until it is shown.
function drawVisibleCharts() {
  for (const element of document.querySelectorAll(".chart[data-waiting]")) {
    if (element.offsetParent === null) continue;
    element.removeAttribute("data-waiting");
    drawChart(element, JSON.parse(element.nextElementSibling.textContent));
  }
}

function sortBy(header) {
  const ascending = header.getAttribute("aria-sort") !== "ascending";
  const body = header.closest("table").tBodies[0];
  const keyOf = (row) => {
    const cell = row.cells[header.cellIndex];
    return "value" in cell.dataset ? Number(cell.dataset.value) : cell.textContent;
  };
  const order = (a, b) => {
    // Blanks in a column of figures go last, either way.
    if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
    const gap = typeof a === "number" ? a - b : a.localeCompare(b, undefined, { numeric: true });
    return ascending ? gap : -gap;
  };
  body.append(...[...body.rows].sort((a, b) => order(keyOf(a), keyOf(b))));
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
}

async function copySql(button) {
  const code = button.parentElement.querySelector("code");
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function showChoice(select) {
  const panels = select.closest(".choices").querySelectorAll(":scope > .choice");
  panels.forEach((panel, index) => (panel.hidden = index !== select.selectedIndex));
  drawVisibleCharts();
}

function markSectionInContents() {
  const links = [...document.querySelectorAll("#TOC a")];
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const top = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1))).getBoundingClientRect().top;
  const current = links.findLast((link) => atEnd || top(link) < innerHeight / 3) ?? links[0];
  for (const link of links) link.classList.toggle("active", link === current);
}

document.addEventListener("scroll", markSectionInContents);
document.addEventListener("click", ({ target }) => {
  if (target.matches("table.data th button")) sortBy(target.parentElement);
  if (target.matches(".sql button")) copySql(target);
});
document.addEventListener("change", ({ target }) => {
  if (target.matches(".chooser select")) showChoice(target);
});
document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".chooser select").forEach(showChoice);
  drawVisibleCharts();
  // Search fetches its index, which a browser allows only from a server.
  if (location.protocol === "file:") document.getElementById("quarto-search")?.style.setProperty("display", "none");
});
