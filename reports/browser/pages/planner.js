// The build planner: the most rent that some cash can build, from the houses that stand.
import { colorGroups, evenly, HOTEL, inBank, levelInWords, upTo } from "#monopoly/board.js";
import { frontier } from "#monopoly/frontier.js";
import { steps } from "#monopoly/plan-words.js";
import { drawChart } from "#pages/charts.js";
import { carryBoardAlong } from "#pages/navigation.js";
import { keep, onArrival, settings } from "#shared/address.js";
import { button, labelled, MOST_MONEY, menu, swatch, tick, wholeNumber } from "#shared/controls.js";
import { make, one, show } from "#shared/dom.js";
import { csv, load, messageOf, save } from "#shared/files.js";
import { money } from "#shared/words.js";

/** @typedef {import("#monopoly/board.js").Board} Board */
/** @typedef {import("#monopoly/frontier.js").Plan} Plan */

/**
 * `houses` and `hotels` are the other players'.
 * @typedef {{ board: Board, groups: number[], levels: number[], houses: number, hotels: number, cash: number, policy: string }} Question
 */

/**
 * In the address, each group is `-` or its streets' houses. What can't be is cut down to what can.
 * @param {Board} board
 * @param {URLSearchParams} given
 * @returns {Question}
 */
function questionIn(board, given) {
  const mine = given.get("mine")?.split(",") ?? ["0", "0"];
  const groups = [...colorGroups(board).keys()].filter((index) => /^\d+$/.test(mine[index] ?? ""));
  let levels = board.squares.map(() => 0);
  for (const index of groups) {
    const { positions } = board.groups[index];
    const built = positions.reduce(
      (all, at, k) => evenly(board, all, at, Math.min(HOTEL, Number(mine[index][k] ?? 0))),
      levels,
    );
    if (Math.min(...Object.values(inBank(board, built))) >= 0) levels = built;
  }
  /** @type {(name: string, most: number, usual?: number) => number} */
  const number = (name, most, usual = 0) =>
    Math.min(most, Math.max(0, Math.trunc(Number(given.get(name) ?? usual)) || 0));
  const left = inBank(board, levels);
  const [houses, hotels] = [number("houses", left.houses), number("hotels", left.hotels)];
  const cash = number("cash", MOST_MONEY, Math.round(board.rules.startingCash / 2));
  return { board, groups, levels, houses, hotels, cash, policy: given.get("jail") === "stay" ? "stay" : "leave" };
}

/** @param {Question} question */
function asSettings({ board, groups, levels, houses, hotels, cash, policy }) {
  const mine = colorGroups(board).map(({ positions }, index) =>
    groups.includes(index) ? positions.map((at) => levels[at]).join("") : "-",
  );
  const values = { board: board.name, mine, houses, hotels, cash, jail: policy };
  return new URLSearchParams(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

/**
 * @param {Question} question
 * @param {(changes: Partial<Question>) => void} change
 */
function holdings({ board, groups, levels, houses, hotels }, change) {
  const left = inBank(board, levels);
  const ticks = colorGroups(board).map(({ name, color }, index) => {
    const toggled = groups.includes(index) ? groups.filter((each) => each !== index) : [...groups, index];
    return tick([swatch(color), name], groups.includes(index), () => change({ groups: toggled }));
  });
  const streets = groups
    .flatMap((index) => board.groups[index].positions)
    .map((at) => {
      /** @type {[number, string, boolean][]} */
      const options = upTo(HOTEL + 1).map((level) => {
        const bank = inBank(board, evenly(board, levels, at, level));
        return [level, levelInWords(level), bank.houses < houses || bank.hotels < hotels];
      });
      return labelled(
        board.squares[at].name,
        menu(options, levels[at], (level) => change({ levels: evenly(board, levels, at, level) })),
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
      ...(board.rules.unlimitedHouses ? [] : others),
    ),
  ];
}

/**
 * @param {Question} question
 * @param {Plan[]} plans
 * @param {number} point
 */
function answer({ board, groups, levels, cash }, plans, point) {
  if (!groups.length) return ["Tick the color groups that you hold in full."];
  const [plan, next] = [plans[point], plans[point + 1]];
  const rent = (/** @type {Plan} */ { ept }) => money(ept, board.currency, 2);
  return [
    make("strong", {}, point ? `Spend ${money(plan.cost, board.currency)}. ` : "Build nothing yet. "),
    `An opponent's turn then earns you ${rent(plan)} on average${point ? `, up from ${rent(plans[0])}` : ""}. `,
    next
      ? `With ${money(next.cost - cash, board.currency)} more you could reach ${rent(next)}.`
      : "More cash would add nothing.",
    steps(board, levels, plan),
  ];
}

/**
 * @param {HTMLElement} page
 * @param {{ boards: import("#monopoly/board.js").Listing[], chart: any }} given
 */
export function start(page, { boards, chart }) {
  const [form, figure] = [one(".questions", page), one("figure", page)];
  let known = { key: "", plans: /** @type {Plan[]} */ ([]) };

  /** @param {URLSearchParams} given */
  async function follow(given, isFresh = false) {
    const name = given.get("board") ?? boards[0].name;
    const listing = boards.find((each) => each.name === name);
    try {
      if (!listing) throw new Error(`This site has no board “${name}” to build on.`);
      const question = questionIn(await load(listing.file), given);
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
    const { board, groups, levels, houses, hotels, policy } = question;
    const key = String(asSettings({ ...question, cash: 0 }));
    const left = inBank(board, levels);
    const bank = { houses: left.houses - houses, hotels: left.hotels - hotels };
    if (key !== known.key)
      known = {
        key,
        plans: frontier(
          board,
          groups.map((index) => board.groups[index]),
          levels,
          bank,
          { policy },
        ),
      };
    return known.plans;
  }

  /** @param {Question} question */
  function draw(question) {
    const { board, cash, policy } = question;
    const change = (/** @type {Partial<Question>} */ changes) => {
      const changed = asSettings({ ...question, ...changes });
      keep(changed);
      draw(questionIn(board, changed));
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
    show(
      form,
      boardMenu(board.name, asSettings(question)),
      ...holdings(question, change),
      labelled(
        "In jail, opponents",
        menu(policies, policy, (policy) => change({ policy })),
      ),
      labelled(
        "Cash for buildings",
        wholeNumber(cash, (cash) => change({ cash })),
      ),
      make("input", { ...slider, value: String(point), oninput: slide }),
      make("div", { class: "answer", "aria-live": "polite" }, ...answer(question, plans, point)),
    );
    figure.hidden = plans.length < 2;
    drawFrontier(plans, point, board.currency);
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
