// Asking the judge about one scene, as `play/review/story.py` does.
import { chancesIn, openDocket } from "#engine/findings.js";

/** @typedef {import("#play/rules.js").Rules} Rules */
/** @typedef {import("#play/rules.js").Scene} Scene */
/**
 * `lead` is that of the best other move, and is below 0 if this one was better.
 * @typedef {{ hasChoice: boolean, lead: number, margin: number, grade: number, best: any, why: string }} Weighed
 */

export const GRADES = ["", "doubtful", "bad", "very bad"];

/**
 * False if the judge was called away.
 * @type {(rules: Rules, scene: Scene, scripts: any[], effort: import("#engine/findings.js").Effort, loss?: object) => Promise<boolean>}
 */
function ask(rules, scene, scripts, effort, loss = {}) {
  const { engine } = rules;
  const own = rules.put(scene, scripts);
  const { sent, wanted } = openDocket(engine, scene.names.length, { ...effort, isGlance: true });
  engine.records.case.docket.loss = loss;
  return engine.judge([...sent, ...own.sent], [...wanted, ...own.wanted], () => {});
}

/** @type {(rules: Rules, scene: Scene) => Promise<import("#engine/findings.js").Figure[] | null>} */
export async function chancesAt(rules, scene) {
  const { judging, case: matters } = rules.engine.constants;
  const isHeard = await ask(rules, scene, [], { effort: judging.CHANCES_EFFORT, matter: matters.GLANCE });
  return isHeard ? chancesIn(rules.engine).each : null;
}

/**
 * Given a `better` script, it sets only that against what was played. Null if the judge was called away.
 * @type {(rules: Rules, scene: Scene, effort: number, more?: { depth?: string, better?: any }) => Promise<Weighed | null>}
 */
export async function weigh(rules, scene, effort, { depth = "USUAL", better } = {}) {
  const { constants, records } = rules.engine;
  const asked = { effort, matter: constants.case.LOSS, firstGame: scene.number * 2 ** 16 };
  const scripts = better ? [scene.script, better] : [scene.script];
  if (!(await ask(rules, scene, scripts, asked, { depth: constants.losses[depth], isPair: Boolean(better) })))
    return null;
  const { hasChoice, value, margin, grade, isAboutTrade } = records.case.docket.loss;
  return { hasChoice, lead: value, margin, grade, ...rules.answer(scene, isAboutTrade ? "the trade" : "it") };
}

/** @param {{ lead: number, margin: number }} weighed */
export function lossInWords({ lead, margin }) {
  return `${(100 * lead).toFixed(1)}\u00a0±${(100 * margin).toFixed(1)} points`;
}
