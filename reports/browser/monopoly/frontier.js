// The most rent that each sum can build, from the buildings that stand and with those left in the bank.
import { HOTEL, interest, MORTGAGED, mortgageValue, standing, sum } from "#monopoly/board.js";

/** @typedef {import("#monopoly/board.js").Board} Board */
/** @typedef {import("#monopoly/board.js").Group} Group */
/** @typedef {{ cost: number, ept: number }} Worth */

/**
 * One group's part of a plan. It takes houses from the bank up to a peak, and then its hotels hand some back.
 * @typedef {Worth & { group: Group, levels: number[], kept: number, returned: number }} Job
 */

/** @typedef {Worth & { jobs: Job[], kept: number, hotels: number, peak: number }} Plan Its jobs are in the order to do them. */

/** More plans than this are thinned out. The classic board never has so many. */
const MOST_PLANS = 12_000;

/**
 * @template {Worth} Each
 * @param {Each[]} options
 */
function cheapestFirst(options) {
  return options.sort((a, b) => a.cost - b.cost || b.ept - a.ept);
}

/**
 * Those that earn more than every cheaper one.
 * @template {Worth} Each
 * @param {Each[]} options
 */
function rising(options) {
  /** @type {Each[]} */
  const kept = [];
  for (const each of cheapestFirst(options)) if (each.ept > (kept.at(-1)?.ept ?? -1) + 1e-9) kept.push(each);
  return kept;
}

/**
 * Leaving a group as it is, and each even layout that is worth having. Any of those pays off its mortgages.
 * @param {Board} board
 * @param {Group} group
 * @param {number[]} now Its streets' levels.
 * @param {string} policy
 * @returns {Job[]}
 */
function jobsOn(board, group, now, policy) {
  const streets = group.positions.map((at) => board.squares[at]);
  /** @type {(levels: number[]) => Job} */
  const job = (levels) => {
    const [before, after] = [standing(now), standing(levels)];
    const costs = streets.map((street, k) => {
      const lifting = now[k] === MORTGAGED && levels[k] >= 0 ? mortgageValue(street) + interest(street) : 0;
      return lifting + street.houseCost * (Math.max(0, levels[k]) - Math.max(0, now[k]));
    });
    const ept = sum(streets.map((street, k) => (levels[k] < 0 ? 0 : street.epts[policy][1 + levels[k]])));
    return {
      group,
      levels,
      cost: sum(costs),
      ept,
      kept: after.houses - before.houses,
      returned: 4 * (after.hotels - before.hotels),
    };
  };
  const jobs = [job(now)];
  for (let floor = Math.max(0, Math.min(...now)); floor < HOTEL; floor++) {
    let byRaised = [[job(now.map((level) => Math.max(level, floor)))]];
    for (const k of now.keys()) {
      if (now[k] > floor) continue;
      const raised = byRaised.map((each) => each.map(({ levels }) => job(levels.with(k, floor + 1))));
      byRaised = [...byRaised, []].map((each, count) => rising([...each, ...(raised[count - 1] ?? [])]));
    }
    jobs.push(...byRaised.flat());
  }
  return [...new Map(jobs.map((each) => [String(each.levels), each])).values()];
}

/**
 * Johnson's rule needs the fewest houses: first the jobs that leave the bank no poorer, lowest peak first,
 * and then those that hand most back.
 * @param {Job} job
 */
function urgency({ kept, returned }) {
  return kept <= 0 ? kept + returned - 1e6 : -returned;
}

/**
 * @param {Plan} plan
 * @param {Job} job
 * @returns {Plan}
 */
function extended(plan, job) {
  const place = plan.jobs.findLastIndex((each) => urgency(each) <= urgency(job)) + 1;
  const jobs = job.cost || job.kept || job.returned ? plan.jobs.toSpliced(place, 0, job) : plan.jobs;
  let [kept, peak] = [0, 0];
  for (const each of jobs) {
    kept += each.kept;
    peak = Math.max(peak, kept + each.returned);
  }
  return {
    jobs,
    kept,
    peak,
    cost: plan.cost + job.cost,
    ept: plan.ept + job.ept,
    hotels: plan.hotels + job.returned / 4,
  };
}

/**
 * Drops each plan that another beats for no more money, houses or hotels.
 * @param {Plan[]} plans
 */
function unbeaten(plans) {
  /** @type {Map<number, Plan>} */
  const best = new Map();
  return cheapestFirst(plans).filter((plan) => {
    const key = (plan.kept * 1e4 + plan.peak) * 1e4 + plan.hotels;
    if ((best.get(key)?.ept ?? -1) >= plan.ept) return false;
    for (const { ept, kept, peak, hotels } of best.values()) {
      if (ept >= plan.ept && kept <= plan.kept && peak <= plan.peak && hotels <= plan.hotels) return false;
    }
    return best.set(key, plan);
  });
}

/**
 * Plans from the cheapest up. The first is to build nothing.
 * @param {Board} board
 * @param {Group[]} groups
 * @param {number[]} levels By square.
 * @param {{ houses: number, hotels: number }} bank
 */
export function frontier(board, groups, levels, bank, { policy = "leave", budget = Infinity } = {}) {
  const options = groups.map((group) =>
    jobsOn(
      board,
      group,
      group.positions.map((at) => levels[at]),
      policy,
    ),
  );
  /** @type {(from: number, measure: (job: Job) => number) => number} */
  const most = (from, measure) => sum(options.slice(from).map((jobs) => Math.max(...jobs.map(measure))));
  const isPlenty =
    most(0, (job) => job.kept + job.returned) <= bank.houses && most(0, (job) => job.returned / 4) <= bank.hotels;
  /** @type {Plan[]} */
  let plans = [{ jobs: [], cost: 0, ept: 0, kept: 0, hotels: 0, peak: 0 }];
  options.forEach((jobs, index) => {
    const houses = bank.houses + most(index + 1, (job) => -job.kept);
    const possible = plans
      .flatMap((plan) => jobs.filter((job) => plan.cost + job.cost <= budget).map((job) => extended(plan, job)))
      .filter((plan) => plan.peak <= houses && plan.hotels <= bank.hotels);
    const found = isPlenty || index === options.length - 1 ? rising(possible) : unbeaten(possible);
    plans = found.filter((_, k) => k % Math.ceil(found.length / MOST_PLANS) === 0);
  });
  return plans;
}

/**
 * @param {number[]} levels
 * @param {Plan} plan
 */
export function built(levels, { jobs }) {
  const changes = new Map(jobs.flatMap((job) => job.group.positions.map((at, k) => [at, job.levels[k]])));
  return levels.map((level, at) => changes.get(at) ?? level);
}
