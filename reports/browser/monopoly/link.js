// Links of format 1, which spell the game out. A deed is its owner's number and its houses or `m`, or `--`.
import { deedsOf } from "#monopoly/board.js";
import { looked } from "#monopoly/clerk.js";
import { opened } from "#monopoly/file.js";

/**
 * @param {URLSearchParams} settings
 * @param {(board?: string) => Promise<import("#monopoly/game.js").Table>} tableFor
 */
export async function linked(settings, tableFor) {
  if (!settings.has("player")) return null;
  const { board } = await tableFor(settings.get("board") ?? undefined);
  const marks = settings.get("deeds")?.match(/--|\d[\dm]/g) ?? [];
  if (marks.length !== deedsOf(board).length)
    throw new Error("it is cut short, or is for other deeds than this board's");
  const deeds = deedsOf(board).map((at, index) => ({ name: board.squares[at].name, mark: marks[index] }));
  const players = settings.getAll("player").map((text, me) => {
    const [cash, at, tries, cards, ...name] = text.split(",");
    const own = deeds.filter(({ mark }) => mark[0] === String(me));
    return {
      ...{ name: name.join(), cash: Number(cash), at: Number(at), jail_cards: Number(cards) },
      ...(tries && { in_jail: true, jail_tries: Number(tries) }),
      owns: Object.fromEntries(own.map(({ name, mark }) => [name, Number(mark[1]) || 0])),
      mortgaged: own.filter(({ mark }) => mark[1] === "m").map(({ name }) => name),
    };
  });
  const stray = deeds.find(({ mark }) => Number(mark[0]) >= players.length);
  if (stray) throw new Error(`the owner of ${stray.name} isn't in the game`);
  const [turn, jackpot] = [settings.get("turn"), Number(settings.get("jackpot")) * Number(board.hasJackpot)];
  const to_move = turn ? (players[Number(turn)]?.name ?? turn) : null;
  const game = await opened({ type: "monopoly-position", board: board.name, players, to_move, jackpot }, tableFor);

  const [me = 0, partner = 1, price = 0, ...given] = (settings.get("trade") ?? "")
    .split(",")
    .map((each) => Math.trunc(Number(each)) || 0);
  const trade = {
    name: "The offer",
    deeds: given
      .filter((at) => players[me] && players[partner] && [me, partner].includes(game.owners[at]))
      .map((at) => /** @type {[number, number]} */ ([at, me + partner - game.owners[at]])),
    cash: players.map((_, each) => price * (Number(each === partner) - Number(each === me))),
    cards: players.map(() => 0),
  };
  const view = ["deeds", "players", "trade"].find((each) => each === settings.get("view"));
  return { game: looked({ ...game, trades: trade.deeds.length ? [trade] : [] }), view, me: me || undefined };
}
