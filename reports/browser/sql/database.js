// DuckDB in the browser. It starts with the first query, and loads a large table when a query names it.
import { load, loadBytes } from "#shared/files.js";
import { statementsIn } from "#sql/statements.js";

/**
 * As `site/sql_data.py` lists them, by name. A table is in a `file`, unless it is too large.
 * @typedef {Record<string, { file?: string, definition?: string }>} Sources
 */

/** @typedef {{ columns: string[], figures: boolean[], rows: (string | null)[][], plan?: string }} Found */

export const MOST_ROWS = 200_000;
/** @type {Found} */
const NOTHING = { columns: [], figures: [], rows: [] };

// The worker of a page that was opened from a file can fetch nothing, so its first message is the engine.
const TAKE_THE_ENGINE = `addEventListener("message", (event) => {
  event.stopImmediatePropagation();
  self.fetch = async () => new Response(event.data, { headers: { "content-type": "application/wasm" } });
}, { once: true });
`;

/** @param {string} name */
function quoted(name) {
  return `"${name.replaceAll('"', '""')}"`;
}

export class Database {
  /** @type {any} */
  #engine;
  /** @type {any} */
  #connection;
  #ready = new Set();

  /**
   * @param {Sources} sources
   * @param {(doing: string) => void} report
   */
  constructor(sources, report) {
    this.sources = sources;
    this.report = report;
  }

  async #start() {
    this.report("Starting the database. This happens once, and takes about 10 MB.");
    const [duckdb, worker, wasm] = await Promise.all([
      load("libraries/duckdb"),
      loadBytes("libraries/worker"),
      loadBytes("libraries/wasm"),
    ]);
    const thread = new Worker(URL.createObjectURL(new Blob([TAKE_THE_ENGINE, worker], { type: "text/javascript" })));
    thread.postMessage(wasm, [wasm]);
    this.#engine = new duckdb.AsyncDuckDB(new duckdb.VoidLogger(), thread);
    await this.#engine.instantiate("data:,");
    const connection = await this.#engine.connect();
    // A query can come in a link, so it must reach nothing outside this page.
    const files = Object.values(this.sources).flatMap(({ file }) =>
      file ? [`'${file}.duckdb'`, `'${file}.duckdb.wal'`] : [],
    );
    await connection.query(`SET autoinstall_known_extensions = false; SET autoload_known_extensions = false;
      SET allowed_paths = [${[...new Set(files)]}]; SET enable_external_access = false; SET lock_configuration = true`);
    this.#connection = connection;
    for (const [name, { file }] of Object.entries(this.sources)) if (file === "small") await this.#provide(name);
    await this.#provide("start_here");
  }

  /**
   * It goes by words, as DuckDB's `getTableNames` fails on a macro that isn't there yet.
   * @param {string} sql
   */
  async #provideAllIn(sql) {
    const words = new Set(sql.toLowerCase().match(/\w+/g));
    for (const name of Object.keys(this.sources)) {
      if (name.split(".").every((word) => words.has(word))) await this.#provide(name);
    }
  }

  /** @param {string} name */
  async #provide(name) {
    if (this.#ready.has(name)) return;
    const { file, definition } = this.sources[name];
    const path = name.split(".").map(quoted);
    if (!file && !definition) throw new Error(`${name} is too large for a browser. Query it with boardmath sql.`);
    if (file && !this.#ready.has(`${file}.duckdb`)) {
      this.report(`Loading ${file === "small" ? "the small tables" : name}.`);
      await this.#engine.registerFileBuffer(`${file}.duckdb`, new Uint8Array(await loadBytes(`sql/${file}`)));
      await this.#connection.query(`ATTACH '${file}.duckdb' AS ${quoted(`file ${file}`)} (READ_ONLY)`);
      this.#ready.add(`${file}.duckdb`);
    }
    this.#ready.add(name);
    try {
      if (definition) await this.#provideAllIn(definition);
      const schema = path.length > 1 ? `CREATE SCHEMA IF NOT EXISTS ${path[0]};` : "";
      await this.#connection.query(
        schema + (definition ?? `CREATE VIEW ${path.join(".")} AS FROM ${quoted(`file ${file}`)}.${path.join(".")}`),
      );
    } catch (error) {
      this.#ready.delete(name);
      throw error;
    }
  }

  /**
   * The last statement's rows. Every cell is text, as DuckDB writes it. There is one row more than `MOST_ROWS` if the rest are left out.
   * @param {string} sql
   * @returns {Promise<Found>}
   */
  async run(sql) {
    if (!this.#connection) await this.#start();
    await this.#provideAllIn(sql);
    this.report("Running…");
    const statements = statementsIn(sql);
    const last = statements.pop();
    if (!last) return NOTHING;
    for (const each of statements) await this.#connection.query(each);
    const found = await this.#rowsOf(`query('${last.replaceAll("'", "''")}')`).catch(() => null);
    return found ?? this.#asTyped(last);
  }

  /**
   * `query` takes only a plain SELECT, and its errors have no position.
   * @param {string} sql
   * @returns {Promise<Found>}
   */
  async #asTyped(sql) {
    const result = await this.#connection.query(sql);
    const fields = result.schema.fields;
    if (/^explain_key,/.test(fields.map((/** @type {any} */ each) => each.name).join())) {
      return { columns: ["plan"], figures: [false], rows: [], plan: [...result.getChildAt(1)].join("\n") };
    }
    if (!result.numRows && fields.length < 2) return NOTHING;
    await this.#connection.query('DROP TABLE IF EXISTS "last result"');
    await this.#connection.insertArrowTable(result, { name: "last result" });
    return this.#rowsOf('"last result"');
  }

  /**
   * @param {string} source
   * @returns {Promise<Found>}
   */
  async #rowsOf(source) {
    const described = (await this.#connection.query(`DESCRIBE FROM ${source}`)).toArray();
    const found = await this.#connection.query(`SELECT COLUMNS(*)::VARCHAR FROM ${source} LIMIT ${MOST_ROWS + 1}`);
    const cells = described.map((/** @type {unknown} */ _, /** @type {number} */ k) => [...found.getChildAt(k)]);
    return {
      columns: described.map((/** @type {any} */ column) => column.column_name),
      figures: described.map((/** @type {any} */ column) =>
        /(INT|INTEGER|DOUBLE|FLOAT|\d\))$/.test(column.column_type),
      ),
      rows: Array.from({ length: found.numRows }, (_, row) =>
        cells.map((/** @type {string[]} */ column) => column[row]),
      ),
    };
  }

  /** Ends whatever is running. This database can't be used again. */
  stop() {
    this.report = () => {};
    this.#engine?.terminate();
  }
}
