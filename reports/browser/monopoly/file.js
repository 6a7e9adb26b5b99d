// Position files, as `boardmath advise` reads them and `boardmath export` writes them.
import { loadEngine } from "#engine/engine.js";
import { deedsOf, HOTEL, MORTGAGED } from "#monopoly/board.js";
import { looked } from "#monopoly/clerk.js";
import { BANK, MOST_PLAYERS, opening, turnOf } from "#monopoly/game.js";
import { load } from "#shared/files.js";
import { sum } from "#shared/lists.js";
import { distinctNames, Entry } from "#table/reading.js";

/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {import("#monopoly/game.js").Trade} Trade */

export const MOST_CASH = 1e12;
const [MOST_TRADES, MOST_TRANSFERS, MOST_GAMES] = [50, 100, 1e9];

/** @type {(boards: import("#monopoly/board.js").Listing[], name?: string) => Promise<import("#monopoly/game.js").Table>} */
export async function tableAmong(boards, name = boards[0]?.name) {
  const listing = boards.find((each) => each.name === name);
  if (!listing) throw new Error(`this site has no board “${name}” to play on`);
  const [engine, board] = await Promise.all([loadEngine("monopoly"), load(listing.file)]);
  await engine.loadTable(`tables/${listing.file}`);
  return { engine, board, table: `tables/${listing.file}` };
}

/**
 * Who gives what to whom. Payers and payees are matched in the players' order.
 * @type {(game: Game, trade: Trade) => { from: string, to: string, property?: string, cash?: number, jail_cards?: number }[]}
 */
export function transfersIn({ board, players, owners }, { deeds, cash, cards }) {
  /** @type {(from: number, to: number) => { from: string, to: string }} */
  const between = (from, to) => ({ from: players[from].name, to: players[to].name });
  /** @type {(key: string, changes: number[]) => ReturnType<typeof between>[]} */
  const settled = (key, [...changes]) =>
    changes.flatMap((_, from) =>
      changes.flatMap((_, to) => {
        const amount = Math.min(-changes[from], changes[to]);
        if (amount <= 0) return [];
        [changes[from], changes[to]] = [changes[from] + amount, changes[to] - amount];
        return [{ ...between(from, to), [key]: amount }];
      }),
    );
  return [
    ...deeds.map(([at, taker]) => ({ ...between(owners[at], taker), property: board.squares[at].name })),
    ...settled("jail_cards", cards),
    ...settled("cash", cash),
  ];
}

/**
 * Those that are legal as the game stands.
 * @param {Game} game
 */
export function soundTrades(game) {
  return game.trades.filter((trade, index) => !game.seen.faults[index] && transfersIn(game, trade).length);
}

/** @param {Game} game */
export function written(game) {
  const { board, players, owners, levels, next, jackpot, id, turns, turn, debts, did } = game;
  const nameOf = (/** @type {number} */ at) => board.squares[at].name;
  const trades = soundTrades(game).map((trade) => ({ name: trade.name, transfers: transfersIn(game, trade) }));
  const file = {
    type: "monopoly-position",
    board: board.name,
    ...game.settings,
    players: players.map(({ name, cash, at, tries, cards, missesTurn }, me) => {
      const own = deedsOf(board).filter((deed) => owners[deed] === me);
      const mortgaged = own.filter((deed) => levels[deed] === MORTGAGED).map(nameOf);
      return {
        ...{ name, cash, at },
        owns: Object.fromEntries(
          own.map((deed) => [nameOf(deed), levels[deed] === HOTEL ? "hotel" : Math.max(0, levels[deed])]),
        ),
        ...(mortgaged.length && { mortgaged }),
        ...(tries !== null && { in_jail: true, jail_tries: tries }),
        ...(cards && { jail_cards: cards }),
        ...(missesTurn && { misses_turn: true }),
      };
    }),
    ...(next !== null && { to_move: players[next].name }),
    ...(jackpot && { jackpot }),
    ...(trades.length && { trades }),
  };
  // For the planner, which builds only on groups with no mortgage.
  const toLift = players.map((_, me) =>
    sum(game.seen.deeds.map((deed, at) => (owners[at] === me && deed.isInFullGroup ? Math.max(0, deed.toLift) : 0))),
  );
  return { file, progress: { id, turns, turn, debts, tokens: players.map(({ token }) => token), toLift, did } };
}

/**
 * @param {unknown} file
 * @param {(board: string) => Promise<import("#monopoly/game.js").Table>} tableFor
 * @param {ReturnType<typeof written>["progress"]} [progress]
 */
export async function opened(file, tableFor, progress) {
  new Entry(/** @type {any} */ (file)?.type, "its type").among(["monopoly-position"], "monopoly-position");
  const keys = new Entry(file).fields(
    "type",
    "title",
    "board",
    "players",
    "to_move",
    "jackpot",
    "trades",
    "games",
    "seed",
  );
  const game = opening(await tableFor(keys.board.text()));
  const entries = keys.players.list(MOST_PLAYERS, 1);
  game.players = entries.map((entry, me) => playerIn(game, entry, me, progress?.tokens[me] ?? me));
  const names = distinctNames(game.players.map(({ name }, me) => new Entry(name, `players[${me}].name`)));
  game.next = keys.to_move.value == null ? null : keys.to_move.among(names, "one of the players");
  game.jackpot = keys.jackpot.or(0).whole(game.board.hasJackpot ? MOST_CASH : 0);
  game.trades = keys.trades
    .or([])
    .list(MOST_TRADES)
    .map((entry) => {
      const { name, transfers } = entry.fields("name", "transfers");
      return tradeIn(game, name.text(), transfers);
    });
  game.settings = {
    ...(keys.title.value != null && { title: keys.title.text() }),
    ...(keys.games.value != null && { games: keys.games.whole(MOST_GAMES, 1) }),
    ...(keys.seed.value != null && { seed: keys.seed.whole(Number.MAX_SAFE_INTEGER) }),
  };
  const { id = game.id, turns = 0, turn = turnOf(game.next ?? 0), debts = [] } = progress ?? {};
  const found = looked({ ...game, id, turns, turn, debts });
  const unsound = found.seen.faults.findIndex(Boolean);
  if (unsound >= 0) throw new Error(`trades[${unsound}] can't be made: ${found.seen.faults[unsound]}`);
  return found;
}

/** @type {(game: Game, entry: Entry) => number} */
export function deedIn({ board }, entry) {
  return entry.among(
    board.squares.map(({ name, group }) => (group < 0 ? undefined : name)),
    "a deed's full name",
  );
}

/**
 * Their deeds go into the game.
 * @type {(game: Game, entry: Entry, me: number, token: number) => import("#monopoly/game.js").Player}
 */
function playerIn(game, entry, me, token) {
  const keys = entry.fields(
    "name",
    "cash",
    "owns",
    "mortgaged",
    "at",
    "in_jail",
    "jail_tries",
    "jail_cards",
    "misses_turn",
  );
  const { board, owners, levels } = game;
  for (const [name, level] of keys.owns.or({}).pairs()) {
    const at = deedIn(game, name);
    if (owners[at] !== BANK) level.refuse("is owned twice");
    [owners[at], levels[at]] = [me, level.value === "hotel" ? HOTEL : level.whole(HOTEL)];
  }
  for (const name of keys.mortgaged.or([]).list(board.squares.length)) {
    const at = deedIn(game, name);
    if (owners[at] !== me || levels[at] > 0) name.refuse("must be one of that player's deeds, with no buildings");
    levels[at] = MORTGAGED;
  }
  const inJail = keys.in_jail.flag();
  return {
    ...{ name: keys.name.text(), cash: keys.cash.whole(MOST_CASH), token, missesTurn: keys.misses_turn.flag() },
    at: keys.at.or(inJail ? board.jail : 0).whole(board.squares.length - 1),
    tries: inJail ? keys.jail_tries.or(0).whole(20) : null,
    cards: keys.jail_cards.or(0).whole(board.jailCardDecks.length),
  };
}

/** @type {(game: Game, name: string, transfers: Entry) => Trade} */
export function tradeIn(game, name, transfers) {
  const names = game.players.map((each) => each.name);
  const moves = transfers.list(MOST_TRANSFERS, 1).map((transfer) => {
    const keys = transfer.fields("from", "to", "property", "cash", "jail_cards");
    const [from, to] = [keys.from, keys.to].map((each) => each.among(names, "one of the players"));
    const at = keys.property.value == null ? null : deedIn(game, keys.property);
    if (at !== null && game.owners[at] !== from) keys.property.refuse(`isn't ${names[from]}'s`);
    return { from, to, at, cash: keys.cash.or(0).whole(MOST_CASH), cards: keys.jail_cards.or(0).whole(1000) };
  });
  const net = (/** @type {"cash" | "cards"} */ key) =>
    names.map((_, me) => sum(moves.map((each) => each[key] * (Number(each.to === me) - Number(each.from === me)))));
  const deeds = new Map(moves.flatMap(({ at, to }) => (at === null ? [] : [[at, to]])));
  return { name, deeds: [...deeds], cash: net("cash"), cards: net("cards") };
}
