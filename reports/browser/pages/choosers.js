// Menus that show one of several panels. The address says which, and both the menu and the panel follow it.
import { choice, keepChoice, onArrival } from "#shared/address.js";
import { all, one } from "#shared/dom.js";
import { bareWords } from "#shared/words.js";

export function startChoosers() {
  const taken = new Set();
  for (const group of all(".choices")) {
    const select = /** @type {HTMLSelectElement} */ (one("select", group));
    let name = bareWords(one(".chooser", group).firstChild?.textContent ?? "").join("-");
    while (taken.has(name)) name += "-next";
    taken.add(name);

    // Two configs can share a title, so a repeated one gets its place too.
    const texts = [...select.options].map((option) => option.text);
    const values = texts.map((text, index) => (texts.indexOf(text) < index ? `${text} ${index + 1}` : text));
    const follow = () => {
      select.selectedIndex = Math.max(0, values.indexOf(choice(name) ?? ""));
      all(":scope > .choice", group).forEach((panel, index) => {
        panel.hidden = index !== select.selectedIndex;
      });
    };
    select.onchange = () => {
      keepChoice(name, values[select.selectedIndex]);
      follow();
    };
    onArrival(follow);
  }
}
