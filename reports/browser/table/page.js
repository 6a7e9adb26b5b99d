// The frame of both games' pages: the chances, what has just happened, the views, and the game's file.
import { onArrival } from "#shared/address.js";
import { button, failure, labelled, menu, note, opener } from "#shared/controls.js";
import { make, show } from "#shared/dom.js";
import { messageOf, save } from "#shared/files.js";
import { percent, roughly } from "#shared/words.js";
import { parsed } from "#table/reading.js";
import { packedGame, Sitting } from "#table/sitting.js";
import { ignoreSlips } from "#table/slips.js";

/** @typedef {import("#shared/dom.js").Child} Child */
/** @typedef {Sitting<any, any>} AnySitting */

/**
 * @typedef {object} Looks
 * @property {Record<string, [title: string, draw: (sitting: any) => Child[]]>} views
 * @property {(sitting: any) => Child} board It is beside every view on a wide screen.
 * @property {(sitting: any, me: number) => { badge: Child, detail: string, hasWon: boolean }} seat
 * @property {(sitting: any) => Child[]} newGame
 * @property {(sitting: any) => boolean} [isMidTurn] Whether a file or a link would miss something.
 * @property {string} fileName
 */

/**
 * @param {HTMLElement} page
 * @param {() => Promise<import("#table/sitting.js").Rules<any, any>>} loadRules
 * @param {Looks} looks
 */
export async function startTable(page, loadRules, looks) {
  const fail = (/** @type {unknown} */ error) =>
    show(page, ...failure(messageOf(error), () => startTable(page, loadRules, looks)));
  try {
    /** @type {AnySitting} */
    const sitting = new Sitting(await loadRules(), () => show(page, ...frame(sitting, looks, page)));
    page.dataset.game = sitting.rules.name;
    await sitting.arrive();
    ignoreSlips(page, (fault) => sitting.say(fault, true));
    addEventListener("storage", (event) => sitting.kept.isChangedBy(event) && sitting.follow());
    onArrival(() => location.hash.includes("=") && sitting.arrive().catch(fail), false);
  } catch (error) {
    fail(error);
  }
}

/** @type {(sitting: AnySitting, looks: Looks, page: HTMLElement) => Child[]} */
function frame(sitting, looks, page) {
  /** @type {Looks["views"]} */
  const views = { ...looks.views, file: ["File", () => fileView(sitting, looks)] };
  const tabs = Object.entries(views).map(([view, [title]]) => {
    const open = () => {
      sitting.turnTo(view);
      if (page.getBoundingClientRect().top < 0) page.scrollIntoView({ behavior: "instant" });
    };
    return button(title, open, { "aria-pressed": String(view === sitting.view) });
  });
  const bar = make(
    "div",
    { class: "bar" },
    standings(sitting, looks),
    make(
      "div",
      { class: "latest" },
      make("p", { role: "status", tabindex: 0, class: sitting.isFault && "fault" }, sitting.said),
      button("Undo", () => sitting.undo(), { disabled: sitting.kept.moments.length < 2 }),
    ),
    make("div", { class: "views", role: "group", "aria-label": "Views" }, ...tabs),
  );
  return [
    bar,
    make(
      "div",
      { class: "sitting", "data-view": sitting.view, "data-judged": sitting.judged },
      make("div", { class: "play" }, looks.board(sitting)),
      make("div", { class: "view" }, ...views[sitting.view][1](sitting)),
    ),
  ];
}

/**
 * The players' chances, which are also the buttons that choose whom to advise.
 * @type {(sitting: AnySitting, looks: Looks) => Child}
 */
function standings(sitting, looks) {
  const buttons = sitting.names.map((name, me) => {
    const figure = sitting.answer.chances?.each[me];
    const chance = figure?.value ?? (sitting.judged === "idle" ? undefined : sitting.earlier[name]);
    const { badge, detail, hasWon } = looks.seat(sitting, me);
    return make(
      "button",
      {
        type: "button",
        style: `--chance:${percent(chance ?? 0)}`,
        class: !figure && "stale",
        "aria-pressed": String(me === sitting.me),
        "data-chance": figure?.value,
        "data-margin": figure?.margin,
        onclick: () => sitting.choose(name === sitting.chosen ? null : name),
      },
      make("span", { class: "name" }, badge, name),
      " ",
      make("strong", {}, hasWon ? "won" : chance === undefined ? "–" : roughly(chance)),
      " ",
      make("small", {}, figure ? `±${Math.max(1, Math.round(100 * figure.margin))}` : ""),
      " ",
      make("span", { class: "detail" }, detail),
    );
  });
  return make(
    "div",
    { class: "standings", role: "group", "aria-label": "Chances of winning. Choose a player" },
    ...buttons,
  );
}

/** @type {(sitting: AnySitting, looks: Looks) => Child[]} */
function fileView(sitting, { fileName, newGame, isMidTurn }) {
  const { rules, game } = sitting;
  const open = async (/** @type {File} */ file) => {
    const isOpen = await sitting.attempt(`${file.name} can't be opened`, async () => {
      sitting.replace(await rules.open(await parsed(file, 1, "position")), `Opened ${file.name}.`);
    });
    if (isOpen) sitting.turnTo("game");
  };
  const saveFile = () => {
    const text = `${JSON.stringify(rules.write(game).file, null, 2)}\n`;
    save(fileName, new Blob([text], { type: "application/json" }));
  };
  const copyLink = () =>
    sitting.attempt("The link can't be copied, so send this page's address", async () => {
      await navigator.clipboard.writeText(new URL(`#game=${packedGame(rules.write(game).file)}`, location.href).href);
      sitting.say("Copied a link to this position.");
    });
  const think = (/** @type {boolean} */ isThorough) => {
    sitting.kept.choose(isThorough);
    sitting.judge();
  };
  /** @type {[boolean, string][]} */
  const efforts = [
    [true, "until the figures are sharp"],
    [false, "briefly, to spare the battery"],
  ];
  return [
    make(
      "div",
      { class: "buttons" },
      button("Save as a file", saveFile),
      opener("Open a file", open),
      button("Copy a link", copyLink),
    ),
    isMidTurn?.(sitting) &&
      make(
        "p",
        { class: "fault" },
        "A file or a link won't hold the card, purchase or debt that this turn waits for. Settle that first.",
      ),
    note(`The page opens the JSON that it saves. For any other position, run: boardmath export FILE --to ${fileName}`),
    note(
      sitting.kept.isKept
        ? "This game is kept on this device, and resumes when you come back."
        : "This browser won't keep the game. Save it, or bookmark this address, before you leave.",
    ),
    make(
      "p",
      {},
      make("a", { href: `review.html#followed=${rules.name}` }, "Review this game"),
      " for its mistakes and its luck.",
    ),
    make("h2", {}, "A new game"),
    ...newGame(sitting),
    make("h2", {}, "The judge"),
    labelled("Think", menu(efforts, sitting.kept.isThorough, think)),
  ];
}
