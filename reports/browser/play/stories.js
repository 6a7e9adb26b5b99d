// Taking a game apart into its decisions, for review.
import { check, inTurn, replay } from "#play/records.js";
import { Keeping } from "#table/keeping.js";
import { Entry } from "#table/reading.js";

/** @typedef {import("#play/rules.js").Story} Story */
/** @typedef {import("#play/rules.js").Rules} Rules */
/** @typedef {{ file: any, progress: any, did: any[] }} Step A moment at the table, and what was done in it. */

/** @type {(rules: Rules, source: any) => Story} */
export function blankStory(rules, source) {
  return { rules, source, names: [], scenes: [], luck: {}, winner: source.winner ?? null, notes: [] };
}

/**
 * A decision that has gone on takes the place of its first part.
 * @type {(story: Story, match: import("#play/rules.js").Match, number: number) => void}
 */
export function noteDecision(story, match, number) {
  const scene = match.decision();
  const earlier = scene && story.scenes.at(-1)?.id === scene.id ? story.scenes.pop() : null;
  if (scene && !scene.isRoutine) story.scenes.push({ ...scene, number: earlier?.number ?? number });
  [story.names, story.luck] = [match.names, Object.fromEntries(match.luck.map((each, me) => [match.names[me], each]))];
}

/** @type {(rules: Rules, record: any) => Promise<Story>} */
export async function storyOf(rules, record) {
  check(rules, record);
  if (!record.start) return followed(rules, record);
  const [story, match] = [blankStory(rules, record), await rules.begin(record, { weighsLuck: true })];
  await replay(match, record, (number) => noteDecision(story, match, number));
  for (const scene of story.scenes)
    scene.onward = () => ({ ...record, moves: record.moves.slice(0, scene.number - 1), winner: null });
  return { ...story, names: match.names, winner: match.names[match.winner] ?? null };
}

/** @type {(rules: Rules, record: any) => Promise<Story>} */
async function followed(rules, record) {
  const [story, read, luck] = [blankStory(rules, record), await rules.follower(record), new Map()];
  let number = 1;
  await inTurn(record.moments, "moment", async (/** @type {any} */ moment) => {
    const keys = new Entry(moment).fields("turn", "position", "decisions", "dice");
    keys.turn.whole(1e6);
    const lengths = keys.decisions
      .or([])
      .list(10)
      .map((each) => each.list(150, 1).length);
    const found = await read({ ...moment, decisions: moment.decisions ?? [] });
    story.scenes.push({ ...found.scene, number });
    found.decisions.forEach((scene, place) => {
      if (scene) story.scenes.push({ ...scene, number });
      number += lengths[place];
    });
    number += Number(Boolean(moment.dice));
    for (const [me, name] of found.scene.names.entries()) luck.set(name, (luck.get(name) ?? 0) + (found.luck[me] ?? 0));
  });
  return { ...story, names: [...luck.keys()], luck: Object.fromEntries(luck) };
}

/**
 * What was done in the game that is being followed on this device.
 * @param {string} game
 * @returns {Step[]}
 */
export function stepsAtTable(game) {
  const { moments, now } = new Keeping(game);
  const own = moments.filter(({ progress }) => progress?.id === now?.progress?.id);
  return own.slice(1).map(({ progress }, place) => ({ ...own[place], did: progress?.did ?? [] }));
}
