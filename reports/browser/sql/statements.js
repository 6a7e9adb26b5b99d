// What people type on the SQL page, before it goes to DuckDB and after it has failed there.

const TOKENS = /--.*|\/\*[\s\S]*?\*\/|\b[eE]'(?:\\.|''|[^'\\])*'|'[^']*'|"[^"]*"|(\$\w*\$)[\s\S]*?\1|[\s\S]/g;
const SHOW_TABLES = /^show\s+(?:all\s+)?tables(?:\s+from\s+(\w+))?$/i;

/**
 * DuckDB would list only the tables that have been loaded so far.
 * @param {string} [schema]
 */
function everyTable(schema) {
  return `FROM (SELECT name, kind, description FROM start_here UNION ALL
    SELECT table_name, 'table', 'Yours, until you leave this page.' FROM duckdb_tables()
    WHERE database_name IN ('temp', 'memory') AND table_name <> 'last result')
    WHERE starts_with(name, '${schema ? `${schema.toLowerCase()}.` : ""}')`;
}

/**
 * Each starts on its own line of the text, so that an error's position is true.
 * @param {string} sql
 */
export function statementsIn(sql) {
  const statements = [];
  let [typed, bare] = ["", ""];
  for (const token of [...(sql.match(TOKENS) ?? []), ";"]) {
    if (token === ";") {
      const show = SHOW_TABLES.exec(bare.trim());
      if (bare.trim()) statements.push(show ? everyTable(show[1]) : typed);
      [typed, bare] = [typed.replace(/[^\n]/g, ""), ""];
    } else {
      typed += token;
      bare += /^(--|\/\*)/.test(token) ? " " : token;
    }
  }
  return statements;
}

/**
 * Without the advice and the names that are of no use here.
 * @param {string} message
 */
export function plainError(message) {
  if (/exists in the \w+ extension|INSTALL \w+/.test(message)) {
    return `${message.split("\n")[0]}\nThis page has no extensions. Run the query with boardmath sql, or in any DuckDB client.`;
  }
  return message
    .replace(/"?file [\w.]+"?\.\w+\.\w+ or /g, (name) => (name[0] === '"' ? '"' : ""))
    .replace(/(\n+LINE \d+:.*\n *\^)\1$/, "$1");
}
