// A game against the computer, as the reader sees it: the players, the board, the story and the coach.
import { lossInWords } from "#play/judging.js";
import { button, buttons } from "#shared/controls.js";
import { all, make, one, show } from "#shared/dom.js";
import { busy } from "#table/findings.js";

/** @typedef {import("#play/playing.js").Playing} Playing */
/** @typedef {import("#shared/dom.js").Child} Child */

/** @type {(playing: Playing, ...tools: Child[]) => Child} */
export function bar({ match, game, rules, me, view }, ...tools) {
  const seats = match.names.map((name, each) => {
    const { badge, detail } = rules.seat(game, each);
    return make(
      "div",
      { class: each === me && "own" },
      make("span", { class: "name" }, badge, each === me ? `You (${name})` : name),
      make("span", { class: "means" }, each === match.winner ? "won" : detail),
    );
  });
  return make(
    "div",
    { class: "bar" },
    view !== "review" && make("div", { class: "standings", role: "group", "aria-label": "The players" }, ...seats),
    make("div", { class: "views", role: "group", "aria-label": "Views and help" }, ...tools),
  );
}

/** @type {(playing: Playing, ...view: Child[]) => Child} */
export function table(playing, ...view) {
  return make(
    "div",
    {
      class: "sitting",
      "data-view": playing.view,
      "data-moves": playing.match.moves.length,
      "data-busy": playing.isBusy,
    },
    make("div", { class: "play" }, playing.rules.board(playing)),
    make("div", { class: "view" }, ...view),
  );
}

/** @type {(playing: Playing, title: string) => Child[]} */
export function news({ match, me, rules, game, since }, title) {
  const turns = match.story(me, since).map((words) => make("p", {}, words));
  return [
    make(
      "section",
      { class: "story", role: "log", "aria-label": title },
      turns.length > 0 && make("h2", {}, title),
      ...turns,
    ),
    rules.holdings(game, match.asked < 0 ? null : me),
  ];
}

/**
 * When advice comes, the styles make room for it and the page's heading scrolls away, to keep the board in view.
 * @type {(page: HTMLElement, ...children: Child[]) => void}
 */
export function showWithCoach(page, ...children) {
  const advice = () => all(".coach:has(.buttons)", page)[0];
  const before = advice();
  show(page, ...children);
  const now = advice();
  page.style.setProperty("--coach", `${now ? now.offsetHeight + 8 : 0}px`);
  if (now && !before) scrollBy({ top: one(".bar", page).getBoundingClientRect().top, behavior: "instant" });
}

/** @param {Child[]} children */
export function sheet(...children) {
  return make("div", { class: "coach", role: "status" }, ...children);
}

/** @param {Playing} playing */
export function coach(playing) {
  const { advice, fault, isBusy } = playing;
  const close = (/** @type {string} */ text) => button(text, () => playing.look({ advice: null }));
  if (fault) return sheet(make("p", { class: "fault" }, fault), buttons(close("Close")));
  if (isBusy) return sheet(busy("Thinking…"));
  if (!advice) return sheet();
  const { words, moves, weighed, intended, scene } = advice;
  const why = weighed?.why && ` Why: ${weighed.why}.`;
  const follow = () => playing.attend(() => playing.make(moves));
  if (!intended || !weighed || !scene)
    return sheet(
      make("p", {}, make("strong", {}, `Hint: ${words}.`), why),
      buttons(button("Do that", follow, { class: "main" }), close("Close")),
    );
  return sheet(
    make(
      "p",
      {},
      make("strong", {}, "Are you sure? "),
      `To ${playing.rules.inWords(scene, scene.script)} loses `,
      make("strong", {}, `${lossInWords(weighed)}.`),
    ),
    make("p", {}, `It is better to ${words}.`, why),
    buttons(
      button("Do that", follow, { class: "main" }),
      button("Play mine", () => playing.attend(() => playing.make([intended]))),
      close("Think again"),
    ),
  );
}
