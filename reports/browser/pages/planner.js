// The build planner: the most rent that some cash can build, from the houses that stand.
import { loadEngine } from "#engine/engine.js";
import { buildingsInWords, colorGroups, HOTEL, levelInWords } from "#monopoly/board.js";
import { frontier, jobsAt, withLevel } from "#monopoly/plans.js";
import { drawChart } from "#pages/charts.js";
import { carryBoardAlong } from "#pages/navigation.js";
import { keep, onArrival, settings } from "#shared/address.js";
import { button, labelled, MOST_MONEY, menu, note, swatch, tick, wholeNumber } from "#shared/controls.js";
import { make, one, show } from "#shared/dom.js";
import { csv, load, messageOf, save } from "#shared/files.js";
import { sum, upTo } from "#shared/lists.js";
import { listed, money, sentence } from "#shared/words.js";
import { Keeping } from "#table/keeping.js";

/** @typedef {import("#engine/engine.js").Engine} Engine */
/** @typedef {import("#monopoly/board.js").Board} Board */
/** @typedef {import("#monopoly/plans.js").Point} Plan */
/** @typedef {import("#monopoly/plans.js").Question} Question */

/**
 * In the address, each group is `-` or its streets' houses. What can't be is cut down to what can.
 * @type {(engine: Engine, board: Board, given: URLSearchParams) => Question}
 */
function questionIn(engine, board, given) {
  const mine = given.get("mine")?.split(",") ?? ["0", "0"];
  const groups = [...colorGroups(board).keys()].filter((index) => /^\d+$/.test(mine[index] ?? ""));
  const policy = given.get("jail") === "stay" ? "stay" : "leave";
  const question = { board, groups, levels: board.squares.map(() => 0), houses: 0, hotels: 0, cash: 0, policy };
  for (const index of groups) {
    const built = board.groups[index].positions.reduce(
      ({ levels }, at, k) =>
        withLevel(engine, { ...question, levels }, at, Math.min(HOTEL, Number(mine[index][k] ?? 0))),
      withLevel(engine, question),
    );
    if (Math.min(built.houses, built.hotels) >= 0) question.levels = built.levels;
  }
  /** @type {(name: string, most: number, usual?: number) => number} */
  const number = (name, most, usual = 0) =>
    Math.min(most, Math.max(0, Math.trunc(Number(given.get(name) ?? usual)) || 0));
  const left = withLevel(engine, question);
  const [houses, hotels] = [number("houses", left.houses), number("hotels", left.hotels)];
  return { ...question, houses, hotels, cash: number("cash", MOST_MONEY, Math.round(board.startingCash / 2)) };
}

/**
 * The settings for a player of the game on this device: the one named, or else the next to throw who can build.
 * @type {(board: Board, moment: import("#table/keeping.js").Moment, name: string | null) => { name: string, given: URLSearchParams } | undefined}
 */
function fromGame(board, { file, progress }, name) {
  /** @type {(level: number | string) => number} */
  const height = (level) => (level === "hotel" ? HOTEL : Number(level));
  const seats = /** @type {any[]} */ (file.players).map((player, seat) => {
    const built = colorGroups(board).map(({ positions }) => positions.map((at) => player.owns[board.squares[at].name]));
    const mine = built.map((levels) => (levels.includes(undefined) ? "-" : levels.map(height).join("")));
    return {
      ...player,
      cash: Math.max(0, player.cash - progress.toLift[seat]),
      mine,
      levels: Object.values(player.owns).map(height),
      canBuild: mine.some((each) => each !== "-"),
    };
  });
  const builders = seats.filter(({ canBuild }) => canBuild);
  const me =
    seats.find((each) => each.name === name) ?? builders.find((each) => each.name === file.to_move) ?? builders[0];
  if (!me) return;
  const theirs = seats.flatMap((each) => (each === me ? [] : each.levels));
  const [houses, hotels] = [sum(theirs.filter((each) => each < HOTEL)), theirs.filter((each) => each === HOTEL).length];
  return {
    name: me.name,
    given: new URLSearchParams({ mine: String(me.mine), cash: me.cash, houses: `${houses}`, hotels: `${hotels}` }),
  };
}

/** @param {Question} question */
function asSettings({ board, groups, levels, houses, hotels, cash, policy }) {
  const mine = colorGroups(board).map(({ positions }, index) =>
    groups.includes(index) ? positions.map((at) => levels[at]).join("") : "-",
  );
  const values = { board: board.name, mine, houses, hotels, cash, jail: policy };
  return new URLSearchParams(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

/** @type {(engine: Engine, question: Question, change: (changes: Partial<Question>) => void) => import("#shared/dom.js").Child[]} */
function holdings(engine, question, change) {
  const { board, groups, levels, houses, hotels } = question;
  const left = withLevel(engine, { ...question, houses: 0, hotels: 0 });
  const ticks = colorGroups(board).map(({ name, color }, index) => {
    const toggled = groups.includes(index) ? groups.filter((each) => each !== index) : [...groups, index];
    return tick([swatch(color), name], groups.includes(index), () => change({ groups: toggled }));
  });
  const streets = groups
    .flatMap((index) => board.groups[index].positions)
    .map((at) => {
      const built = upTo(HOTEL + 1).map((level) => withLevel(engine, question, at, level));
      /** @type {[number, string, boolean][]} */
      const options = built.map((each, level) => [level, levelInWords(level), each.houses < 0 || each.hotels < 0]);
      return labelled(
        board.squares[at].name,
        menu(options, levels[at], (level) => change({ levels: built[level].levels })),
      );
    });
  const others = [
    labelled(
      "Other players' houses",
      wholeNumber(houses, (houses) => change({ houses }), left.houses),
    ),
    labelled(
      "Other players' hotels",
      wholeNumber(hotels, (hotels) => change({ hotels }), left.hotels),
    ),
  ];
  return [
    make("fieldset", { class: "ticks" }, make("legend", {}, "Your full color groups"), ...ticks),
    make(
      "fieldset",
      { class: "standing" },
      make("legend", {}, "What is built already"),
      ...streets,
      ...(board.hasShortage ? others : []),
    ),
  ];
}

/** @type {(engine: Engine, question: Question, plans: Plan[], point: number) => import("#shared/dom.js").Child[]} */
function answer(engine, question, plans, point) {
  const { board, groups, cash } = question;
  if (!groups.length) return ["Tick the color groups that you hold in full."];
  if (!plans.length) return ["These groups have too many plans to compare. Tick fewer."];
  const steps = jobsAt(engine, question, point).map(({ index, cost, levels }) => {
    const words = `build evenly up to ${listed(buildingsInWords(board, levels))} (${money(cost, board.currency)})`;
    return make(
      "li",
      { "data-levels": JSON.stringify([...levels]) },
      swatch(board.groups[index].color),
      sentence(words),
    );
  });
  const [plan, next] = [plans[point], plans[point + 1]];
  const rent = (/** @type {Plan} */ { ept }) => money(ept, board.currency, 2);
  return [
    make("strong", {}, point ? `Spend ${money(plan.cost, board.currency)}. ` : "Build nothing yet. "),
    `An opponent's turn then earns you ${rent(plan)} on average${point ? `, up from ${rent(plans[0])}` : ""}. `,
    next
      ? `With ${money(next.cost - cash, board.currency)} more you could reach ${rent(next)}.`
      : "More cash would add nothing.",
    make("ol", { class: "plan", "data-cost": plan.cost, "data-ept": plan.ept }, ...steps),
  ];
}

/**
 * @param {HTMLElement} page
 * @param {{ boards: import("#monopoly/board.js").Listing[], chart: any }} given
 */
export function start(page, { boards, chart }) {
  const [form, figure] = [one(".questions", page), one("figure", page)];
  let known = { key: "", plans: /** @type {Plan[]} */ ([]) };
  /** @type {Engine} */
  let engine;
  let origin = "";

  /** @param {URLSearchParams} given */
  async function follow(given, isFresh = false) {
    const now = given.has("mine") ? undefined : new Keeping("monopoly").now;
    const game = now?.file;
    const name = given.get("board") ?? boards.find((each) => each.name === game?.board)?.name ?? boards[0].name;
    const listing = boards.find((each) => each.name === name);
    try {
      if (!listing) throw new Error(`This site has no board “${name}” to build on.`);
      const [board, loaded] = await Promise.all([load(listing.file), loadEngine("planner")]);
      const seat = now && game.board === name ? fromGame(board, now, given.get("for")) : undefined;
      [engine, origin] = [
        loaded,
        seat
          ? `This starts from ${seat.name}'s groups and cash in your game, less the cost of paying off any mortgages on those groups.`
          : "",
      ];
      const question = questionIn(engine, board, seat?.given ?? given);
      if (isFresh) keep(asSettings(question), true);
      draw(question);
    } catch (error) {
      figure.hidden = true;
      show(
        form,
        boardMenu(name, given),
        make("p", { role: "alert" }, messageOf(error)),
        listing && button("Try again", () => follow(given, isFresh)),
      );
    }
  }

  /**
   * @param {string} name
   * @param {URLSearchParams} given
   */
  function boardMenu(name, given) {
    /** @type {[string, string][]} */
    const titles = boards.map(({ name, title }) => [name, title]);
    return labelled(
      "Board",
      menu(titles, name, (board) => follow(new URLSearchParams({ ...Object.fromEntries(given), board }), true)),
    );
  }

  /** @param {Question} question */
  function plansFor(question) {
    const key = String(asSettings({ ...question, cash: 0 }));
    if (key !== known.key) known = { key, plans: frontier(engine, question) };
    return known.plans;
  }

  /** @param {Question} question */
  function draw(question) {
    const { board, cash, policy } = question;
    const change = (/** @type {Partial<Question>} */ changes) => {
      const changed = asSettings({ ...question, ...changes });
      keep(changed);
      draw(questionIn(engine, board, changed));
    };
    const plans = plansFor(question);
    const point = plans.findLastIndex(({ cost }) => cost <= cash);
    const slide = (/** @type {import("#shared/controls.js").Typed} */ event) =>
      change({ cash: plans[Number(event.currentTarget.value)].cost });
    const slider = {
      type: "range",
      max: plans.length - 1,
      "aria-label": "Step through the plans",
      "aria-valuetext": money(cash, board.currency),
    };
    /** @type {[string, string][]} */
    const policies = [
      ["leave", "pay at once"],
      ["stay", "stay and throw"],
    ];
    const [ticks, built] = holdings(engine, question, change);
    show(
      form,
      boardMenu(board.name, asSettings(question)),
      make("div", {}, origin && note(origin)),
      ticks,
      labelled(
        "Cash for buildings",
        wholeNumber(cash, (cash) => change({ cash })),
      ),
      make("input", { ...slider, value: String(point), oninput: slide }),
      make("div", { class: "answer", "aria-live": "polite" }, ...answer(engine, question, plans, point)),
      built,
      labelled(
        "In jail, opponents",
        menu(policies, policy, (policy) => change({ policy })),
      ),
    );
    figure.hidden = plans.length < 2;
    if (plans.length) drawFrontier(plans, point, board.currency);
    carryBoardAlong(board.name);
  }

  /**
   * @param {Plan[]} plans
   * @param {number} point
   * @param {string | null} currency
   */
  function drawFrontier(plans, point, currency) {
    const values = plans.map(({ cost, ept }) => ({ cost, ept }));
    // Vega-Lite pastes titles into expressions.
    const unit = (currency ?? "money").replace(/[\\"'\p{C}]/gu, "");
    const spec = JSON.parse(JSON.stringify(chart).replaceAll("¤", () => unit));
    const mark = { type: "point", filled: true, size: 150, color: "#d55e00", opacity: 1 };
    spec.layer.push({ ...spec.layer[0], mark, data: { values: [values[point]] } });
    drawChart(one(".chart", figure), { ...spec, data: { values } });
    one("[data-csv]", figure).onclick = () =>
      save("frontier.csv", csv([["cost", "ept"], ...values.map(({ cost, ept }) => [`${cost}`, `${ept}`])]));
  }

  onArrival(() => follow(settings()));
}
