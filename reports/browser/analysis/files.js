// Saving the position as a file, and opening one.
import { asFile } from "#monopoly/position-file.js";
import { load, messageOf, save } from "#shared/files.js";

const MOST_BYTES = 1_000_000;

/** @param {import("#analysis/sitting.js").Table} table */
export function savePosition({ board, position, trade }) {
  const text = `${JSON.stringify(asFile(board, position, trade), null, 2)}\n`;
  save("my-game.json", new Blob([text], { type: "application/json" }));
}

/**
 * @param {File} file
 * @returns {Promise<Record<string, unknown>>}
 */
export async function parsed(file) {
  if (file.size > MOST_BYTES) throw new Error("it is over 1 MB, which no position is");
  const text = await file.text();
  if (text.includes("\uFFFD")) throw new Error("it isn't UTF-8 text. Save it as that");
  const contents = /\.json$/i.test(file.name) ? JSON.parse(text) : (await yaml()).parse(text, { merge: true });
  if (String(contents?.type).toLowerCase() !== "monopoly-position")
    throw new Error("its type is not monopoly-position");
  if (contents.extends) throw new Error("it extends another file, which this page can't read");
  if (typeof contents.board !== "string") throw new Error("it must name one of this site's boards");
  return contents;
}

function yaml() {
  return load("libraries/yaml").catch((error) => {
    throw new Error(`${messageOf(error)} Without it, only JSON files can be opened`);
  });
}
