// Review: any game that the reader brings, or has played or followed on this device.
import { catanatronsStory } from "#catan/play/catanatron.js";
import { gameOf, MOST_MEGABYTES } from "#play/records.js";
import { report } from "#play/report.js";
import { Review } from "#play/review.js";
import { rulesOf, TITLES } from "#play/rules.js";
import { playOn, recalled } from "#play/shelf.js";
import { stepsAtTable, storyOf } from "#play/stories.js";
import { onArrival, settings } from "#shared/address.js";
import { button, buttons, opener } from "#shared/controls.js";
import { make, show } from "#shared/dom.js";
import { messageOf } from "#shared/files.js";
import { busy } from "#table/findings.js";
import { parsed } from "#table/reading.js";

/** @type {(page: HTMLElement, boards: import("#monopoly/board.js").Listing[]) => void} */
export function start(page, boards) {
  /** @type {Review | null} */
  let review = null;
  let [fault, isReading] = ["", false];

  /** @type {(apology: string, work: () => unknown) => Promise<void>} */
  async function attempt(apology, work) {
    if (isReading) return;
    [fault, isReading] = ["", true];
    review?.stop();
    draw();
    try {
      await work();
    } catch (error) {
      fault = `${apology}: ${messageOf(error)}.`;
    }
    isReading = false;
    draw();
  }

  /** @type {(saved: any, me?: number) => Promise<void>} */
  async function begin(saved, me = -1) {
    const rules = await rulesOf(gameOf(saved), boards);
    const story = await (saved.type ? storyOf(rules, saved) : catanatronsStory(rules, saved));
    page.dataset.game = rules.name;
    review = new Review(story, story.names[me] ?? null, draw);
    review.run();
  }

  const fromTable = (/** @type {string} */ game) =>
    attempt("The game at the table can't be reviewed", async () => {
      const record = await (await rulesOf(game, boards)).recordOf(stepsAtTable(game));
      if (!record.moments.length) throw new Error("no throw or decision of it has been entered on this device");
      await begin(record);
    });

  // Reading the storage for each drawing would slow the review.
  const [played, followed] = [
    recalled(),
    Object.entries(TITLES).filter(([game]) => stepsAtTable(game).some(({ did }) => did.length)),
  ];

  function draw() {
    const open = (/** @type {File} */ file) =>
      attempt(`${file.name} can't be reviewed`, async () => begin(await parsed(file, MOST_MEGABYTES, "record")));
    show(
      page,
      buttons(
        opener("Open a record or a Catanatron save", open),
        played &&
          button("The game that I played here", () =>
            attempt("That game can't be reviewed", () => begin(played.record, played.me)),
          ),
        ...followed.map(([game, title]) => button(`The ${title} game at my table`, () => fromTable(game))),
      ),
      make("div", {}, fault && make("p", { role: "alert" }, fault), isReading && busy("Reading the game…")),
      review && report(review, (record, me) => attempt("It can't be played on", () => playOn(record, me))),
    );
  }

  draw();
  onArrival(
    () => Object.hasOwn(TITLES, settings().get("followed") ?? "") && fromTable(String(settings().get("followed"))),
  );
}
