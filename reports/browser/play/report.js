// A review, as the reader sees it.
import { GRADES, lossInWords } from "#play/judging.js";
import { saveRecord } from "#play/records.js";
import { button, buttons, labelled, menu, note, swatch, table } from "#shared/controls.js";
import { make, one } from "#shared/dom.js";
import { counted, percent, points, roughly } from "#shared/words.js";
import { bands } from "#table/trail.js";

/** @typedef {import("#play/review.js").Review} Review */
/** @typedef {import("#play/review.js").Decision} Decision */
/** @typedef {import("#shared/dom.js").Child} Child */
/** @typedef {(record: any, me: number) => void} PlayOn */

/** @type {(review: Review, playOn: PlayOn) => Child} */
export function report(review, playOn) {
  const { story, done, tasks, isRunning, readings } = review;
  const isDone = done === tasks.length;
  const state = isDone ? "done" : isRunning ? "working" : "stopped";
  const progress = make(
    "div",
    { class: "progress-line" },
    make("progress", { max: tasks.length, value: done, "aria-label": "Positions judged" }),
    make("span", {}, percent(done / Math.max(1, tasks.length))),
    isRunning ? button("Stop", () => review.stop()) : button("Go on", () => review.run()),
  );
  const findings = [
    make(
      "p",
      { class: "winning" },
      make("strong", {}, story.winner ? `${story.winner} won.` : "The game isn't finished."),
    ),
    make("div", {}, ...[...story.notes, review.fault].filter(Boolean).map(note), !isDone && progress),
    make("div", {}, readings.length > 1 && chart(review)),
    ...(tasks.length ? [players(review), ...costliest(review, isDone)] : [note("Nobody has made a decision yet.")]),
    buttons(story.source.type && button("Save the record", () => saveRecord(story.source))),
    note(
      `The judge plays on among experts from each decision (seed 1). A point is 1% of win chance, and ± marks a 95% interval. ` +
        "A mistake loses 2 points or more, and more than the judge's error.",
    ),
  ];
  return make(
    "div",
    { class: "sitting report", "data-view": "game", "data-review": state },
    make("div", { class: "view" }, ...findings),
    make("div", { class: "play moment" }, ...(readings.length ? moment(review, playOn) : [])),
  );
}

/** @type {(review: Review, number: number) => Review["readings"][0]} */
function readingAt({ readings }, number) {
  return readings.findLast(({ scene }) => scene.number <= number) ?? readings[0];
}

/** @type {(review: Review, name: string) => string} */
function colorOf({ story: { rules, scenes } }, name) {
  const { game, names } = scenes.find((each) => each.names.includes(name)) ?? scenes[0];
  return rules.seat(game, Math.max(0, names.indexOf(name))).color;
}

/** @param {Review} review */
function chart(review) {
  const { readings, story, shown } = review;
  const trail = readings.map(({ scene, chances }) => ({
    turn: scene.number - 1,
    chances: Object.fromEntries(story.names.map((name) => [name, chances[scene.names.indexOf(name)]?.value ?? 0])),
  }));
  const { winner, names, scenes } = story;
  if (winner && readings.length === review.moments.length)
    trail.push({
      turn: scenes[scenes.length - 1].number,
      chances: Object.fromEntries(names.map((name) => [name, Number(name === winner)])),
    });
  const tap = (/** @type {number} */ move) => showMoment(review, { scene: readingAt(review, move + 1).scene });
  const picture = bands(trail, (name) => colorOf(review, name), {
    unit: "move",
    marked: shown ? shown.scene.number - 1 : undefined,
    tap,
  });
  return make("section", {}, make("h2", {}, "The chances over the game"), picture);
}

/** @type {(review: Review, shown: Review["shown"]) => void} */
function showMoment(review, shown) {
  review.look({ shown });
  one(".moment").scrollIntoView({ block: "start", behavior: "instant" });
}

/** @param {Review} review */
function players(review) {
  const rows = review.story.names.map((name) => {
    const { rate, margin, decisions, mistakes } = review.figuresOf(name);
    const luck = review.story.luck[name] ?? 0;
    return [
      make(
        "span",
        { "data-player": name, "data-error-rate": rate, "data-luck": luck },
        swatch(colorOf(review, name)),
        name,
      ),
      decisions ? `${(100 * rate).toFixed(2)}\u00a0±${(100 * margin).toFixed(2)}` : "–",
      decisions ? `${mistakes} in ${decisions}` : "–",
      points(luck, 0),
    ];
  });
  return make(
    "section",
    {},
    table("The players", ["Player", "Error rate", "Mistakes", "Luck"], rows, [false, true, true, true]),
    note(
      "The error rate is the mean loss at a decision, and luck is what the dice and cards added. Both are in points.",
    ),
  );
}

/** @type {(review: Review, isDone: boolean) => Child[]} */
function costliest(review, isDone) {
  const [mistakes, { COSTLIEST }] = [review.mistakes(), review.story.rules.engine.constants.judging];
  /** @type {[string | null, string][]} */
  const choices = [
    [null, "everyone"],
    ...review.story.names.map((name) => /** @type {[string, string]} */ ([name, name])),
  ];
  const card = (/** @type {Decision} */ decision) =>
    make(
      "div",
      { class: "mistake", "data-number": decision.scene.number, "data-loss": decision.loss },
      ...told(review, decision),
      button("Show it on the board", () => showMoment(review, { scene: decision.scene, decision })),
    );
  const others = mistakes.slice(COSTLIEST).filter(({ grade }) => grade);
  return [
    make("h2", {}, `The costliest decisions${isDone ? "" : " so far"}`),
    labelled(
      "Of",
      menu(choices, review.whose, (whose) => review.look({ whose })),
    ),
    make(
      "div",
      {},
      ...mistakes.slice(0, COSTLIEST).map(card),
      !mistakes.length && isDone && make("p", {}, "No decision lost more than the judge's error."),
    ),
    make(
      "div",
      {},
      others.length > 0 &&
        make("details", {}, make("summary", {}, `${counted(others.length, "more mistake")}`), ...others.map(card)),
    ),
  ];
}

/** @type {(review: Review, decision: Decision) => Child[]} */
function told({ story: { rules } }, decision) {
  const { scene, player, grade, best, why } = decision;
  return [
    make(
      "p",
      {},
      make(
        "strong",
        {},
        `Move ${scene.number} lost ${lossInWords(decision)}${grade ? `, which is ${GRADES[grade]}` : ""}.`,
      ),
      ` ${player} chose to ${rules.inWords(scene, scene.script)}.`,
    ),
    make("p", {}, make("strong", {}, "Better: "), `${rules.inWords(scene, best)}. Why: ${why}.`),
  ];
}

/** @type {(review: Review, playOn: PlayOn) => Child[]} */
function moment(review, playOn) {
  const { readings, story } = review;
  const { scene, decision } = review.shown ?? { scene: readings[readings.length - 1].scene, decision: undefined };
  const reading = readingAt(review, scene.number);
  const oninput = (/** @type {import("#shared/controls.js").Typed} */ { currentTarget }) =>
    review.look({ shown: { scene: readings[Number(currentTarget.value)].scene } });
  const seats = scene.names.map((name, me) => {
    const { badge, detail } = story.rules.seat(scene.game, me);
    const chance = reading.chances[reading.scene.names.indexOf(name)]?.value ?? 0;
    return make(
      "div",
      { style: `--chance:${percent(chance)}` },
      make("span", { class: "name" }, badge, name),
      make("strong", {}, roughly(chance)),
      make("span", { class: "detail" }, detail),
    );
  });
  const viewer = { game: scene.game, asking: review.asking, look: review.look.bind(review) };
  const seated = scene.names.flatMap((name, me) =>
    scene.game.players[me].isOut
      ? []
      : [button(name, () => playOn(scene.onward?.(), me), { class: decision?.player === name && "main" })],
  );
  return [
    make("h2", {}, `Before move ${scene.number}`),
    make("input", {
      type: "range",
      max: readings.length - 1,
      value: String(readings.indexOf(reading)),
      oninput,
      "aria-label": "The moment of the game",
    }),
    make("div", { class: "standings" }, ...seats),
    story.rules.picture(viewer, scene, decision?.best),
    make("div", {}, decision && make("div", { class: "mistake" }, ...told(review, decision))),
    make(
      "div",
      { class: "buttons onward", role: "group", "aria-label": "Play on from here as" },
      make("span", {}, "Play on from here as"),
      ...seated,
    ),
    story.rules.holdings(scene.game, null),
  ];
}
