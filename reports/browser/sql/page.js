// The SQL page: a query, its rows, and the dictionary beside them.
import { keep, onArrival, settings } from "#shared/address.js";
import { button, failure, labelled, menu, note, table } from "#shared/controls.js";
import { all, element, make, one, show } from "#shared/dom.js";
import { csv, load, messageOf, save } from "#shared/files.js";
import { bareWords, counted } from "#shared/words.js";
import { Database, MOST_ROWS } from "#sql/database.js";
import { plainError } from "#sql/statements.js";

/** @typedef {{ name: string, description: string, sql: string, columns: [name: string, meaning: string][] }} Entry */
/** @typedef {{ sources: import("#sql/database.js").Sources, examples: [question: string, sql: string][], dictionary: Entry[] }} Contents */

const MOST_SHOWN = 500;

/**
 * @param {Entry[]} entries
 * @param {(sql: string) => void} run
 */
function dictionary(entries, run) {
  const items = entries.map(({ name, description, sql, columns }) =>
    make(
      "details",
      {},
      make("summary", {}, name),
      make(
        "p",
        {},
        `${description} `,
        button("Try it", () => run(sql)),
      ),
      columns.length > 0 &&
        make("dl", {}, ...columns.flatMap(([column, meaning]) => [make("dt", {}, column), make("dd", {}, meaning)])),
    ),
  );
  const texts = entries.map((entry) => bareWords(`${entry.name} ${entry.description} ${entry.columns}`).join(" "));
  const oninput = (/** @type {import("#shared/controls.js").Typed} */ event) => {
    const words = bareWords(event.currentTarget.value);
    all("details", whole).forEach((item, index) => {
      item.hidden = !words.every((word) => texts[index].includes(word));
    });
  };
  const filter = labelled("Find a table or column", make("input", { type: "search", oninput }));
  const whole = element("div", { class: "dictionary" }, filter, make("div", { class: "entries" }, ...items));
  return whole;
}

/** @param {HTMLElement} page */
export async function start(page) {
  /** @type {Contents} */
  let contents;
  try {
    contents = await load("sql/contents");
  } catch (error) {
    return show(page, ...failure(messageOf(error), () => start(page)));
  }
  const { sources, examples } = contents;
  const editor = element("textarea", {
    rows: 8,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    "aria-label": "Query",
  });
  const [aside, status, results] = [element("div"), element("p", { role: "status" }), element("div")];
  const fresh = () => new Database(sources, (doing) => show(status, doing));
  const ours = new Set(["", ...examples.map(([, sql]) => sql), ...contents.dictionary.map(({ sql }) => sql)]);
  let [database, isBusy] = [fresh(), false];

  /** @param {boolean} busy */
  function setBusy(busy) {
    isBusy = busy;
    show(runner, busy ? "Stop" : "Run");
  }

  function stop() {
    database.stop();
    database = fresh();
    setBusy(false);
    show(status, "Stopped.");
  }

  async function run(sql = editor.value) {
    if (isBusy) stop();
    const asked = database;
    // An example never takes the place of what somebody has typed.
    const isAside = sql !== editor.value && !ours.has(editor.value.trim().replace(/;$/, ""));
    if (!isAside) editor.value = sql;
    keep(new URLSearchParams({ sql: editor.value }));
    show(aside, ...(isAside ? [note("Your query is kept above. These are the rows of:"), make("pre", {}, sql)] : []));
    show(results);
    setBusy(true);
    const found = await asked.run(sql).catch((error) => plainError(messageOf(error)));
    if (asked !== database) return;
    setBusy(false);
    if (typeof found === "string") {
      show(status, "The query failed.");
      // The cause wraps on a phone. The line that it quotes can't, or the mark under it would move.
      const [cause, place] = found.split(/\n+(?=LINE \d+:)/);
      show(results, make("div", { role: "alert" }, cause, place && make("pre", { tabindex: 0 }, place)));
      if (place) {
        const [line, mark = ""] = place.split("\n");
        const quoted = one("pre", results);
        quoted.scrollLeft = (quoted.scrollWidth * mark.length) / line.length - quoted.clientWidth / 2;
      }
      return results.scrollIntoView({ block: "nearest" });
    }
    if (found.plan || !found.columns.length) {
      show(status, "Done.");
      return show(results, !!found.plan && make("pre", { class: "plan", tabindex: 0 }, found.plan));
    }
    const [{ columns, figures }, rows] = [found, found.rows.slice(0, MOST_ROWS)];
    const count =
      found.rows.length > MOST_ROWS
        ? `The first ${counted(MOST_ROWS, "row")}, which is this page's limit`
        : counted(rows.length, "row");
    show(
      status,
      `${count}.${rows.length > MOST_SHOWN ? ` The table shows ${MOST_SHOWN}, and the CSV has the rest.` : ""}`,
    );
    const shown = rows.slice(0, MOST_SHOWN).map((row) => row.map((cell) => cell ?? "–"));
    show(
      results,
      button("Save as CSV", () => save("query.csv", csv([columns, ...rows]))),
      table("Results", columns, shown, figures),
    );
  }

  const runner = element("button", { type: "button", class: "main", onclick: () => (isBusy ? stop() : run()) }, "Run");
  editor.onkeydown = (event) => (event.key === "Enter" && (event.ctrlKey || event.metaKey) ? run() : undefined);
  /** @type {[string, string, boolean?][]} */
  const questions = [
    ["", "Choose a question", true],
    ...examples.map(([question, sql]) => /** @type {[string, string]} */ ([sql, question])),
  ];
  const work = element("div", { class: "work" }, labelled("Examples", menu(questions, "", run)));
  const chooser = /** @type {HTMLSelectElement} */ (one("select", work));
  editor.oninput = () => {
    chooser.selectedIndex = 0;
    keep(new URLSearchParams({ sql: editor.value }));
  };
  work.append(editor, runner, aside, status, results);
  const tryOut = (/** @type {string} */ sql) => {
    editor.focus();
    run(sql);
  };
  page.replaceChildren(work, dictionary(contents.dictionary, tryOut));
  onArrival(() => {
    editor.value = settings().get("sql") ?? examples[0][1];
    chooser.selectedIndex = 1 + examples.findIndex(([, sql]) => sql === editor.value);
    for (const each of [aside, results, status]) show(each);
  });
}
