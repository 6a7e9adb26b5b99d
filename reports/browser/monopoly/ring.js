// The board, with its tokens and houses. Players have shapes in black and white, as every color may be a group's.
import { HOTEL, levelInWords } from "#monopoly/board.js";
import { BANK } from "#monopoly/game.js";
import { make } from "#shared/dom.js";
import { initials, listed } from "#shared/words.js";

/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {import("#shared/dom.js").Child} Child */

/** @type {(game: Game, me: number) => Child} */
export function token({ players }, me) {
  const { tries, token: shape } = players[me];
  const mark = initials(
    players.map(({ name }) => name),
    me,
  );
  return make("i", { class: `token token-${shape}${tries === null ? "" : " jailed"}`, "data-mark": mark });
}

/** @type {(game: Game, at: number) => string} */
function described({ board, players, owners, levels }, at) {
  const here = players
    .filter((each) => each.at === at && !each.isOut)
    .map(({ name, tries }) => (tries === null ? name : `${name} in jail`));
  const owned =
    owners[at] === BANK ? [] : [`${players[owners[at]].name}'s`, ...(levels[at] ? [levelInWords(levels[at])] : [])];
  return [board.squares[at].name, ...owned, ...(here.length ? [`with ${listed(here)}`] : [])].join(", ");
}

/** The parts of a name that can go: the last word, or the first with any "de la". */
const KINDS_OF_STREET = [/^(?<rest>.{4,}) (?<kind>\S{3,})$/u, /^(?<kind>\S{3,}) (?:\p{Ll}+[ '’])*(?<rest>.{4,})$/u];

/**
 * A square is narrow, so a street goes without a word that several have, such as "Avenue".
 * @param {import("#monopoly/board.js").Square[]} squares
 */
function shortNames(squares) {
  const ways = KINDS_OF_STREET.map((pattern) => {
    const parts = squares.map(({ name, kind }) => kind === "street" && pattern.exec(name)?.groups);
    const alike = (/** @type {string} */ key, /** @type {string} */ words) =>
      parts.filter((other) => other && other[key] === words).length;
    return parts.map((own) => own && alike("kind", own.kind) > 2 && alike("rest", own.rest) === 1 && own.rest);
  });
  return squares.map(({ name }, at) => ways[0][at] || ways[1][at] || name);
}

/**
 * Clockwise from the bottom right.
 * @type {(sitting: import("#play/rules.js").Viewer, middle: Child[], marked?: number[]) => Child}
 */
export function ring(sitting, middle, marked = []) {
  /** @type {{ game: Game }} */
  const { game } = sitting;
  const { board, players, owners, levels, turn } = game;
  const edge = Math.max(2, Math.ceil(board.squares.length / 4));
  const names = shortNames(board.squares);
  const squares = board.squares.map(({ group, kind }, at) => {
    const [side, along] = [Math.floor(at / edge), at % edge];
    const [row, column] = [
      [edge, edge - along],
      [edge - along, 0],
      [0, along],
      [along, edge],
    ][side];
    const built = levels[at] === HOTEL ? "H" : levels[at] > 0 ? String(levels[at]) : "";
    const here = players.flatMap((each, me) => (each.at === at && !each.isOut ? [token(game, me)] : []));
    const states = {
      mortgaged: levels[at] < 0,
      mover: game.next !== null && players[turn.mover].at === at,
      open: sitting.asking?.square === at,
      marked: marked.includes(at),
    };
    return make(
      "button",
      {
        type: "button",
        class: Object.entries({ place: true, ...states })
          .flatMap(([state, isSo]) => (isSo ? [state] : []))
          .join(" "),
        style: `grid-area:${row + 1}/${column + 1}${kind === "street" ? `;--group:${board.groups[group].color}` : ""}`,
        "aria-label": described(game, at),
        onclick: () => sitting.look({ asking: states.open ? null : { square: at } }),
      },
      make(
        "span",
        { class: "band" },
        owners[at] !== BANK && token(game, owners[at]),
        built && make("b", { "data-mark": built }),
      ),
      make("span", {
        class: "called",
        "data-mark": names[at],
        style: `--letters:${Math.max(...names[at].split(/[ -]/).map((word) => word.length))}`,
      }),
      make("span", { class: "here" }, ...here),
    );
  });
  return make(
    "div",
    { class: "ring", style: `--inner:${edge - 1}`, role: "group", "aria-label": "The board" },
    make("div", { class: "middle" }, ...middle),
    ...squares,
  );
}
