// The chances over time, as bands that share out the height.
import { make } from "#shared/dom.js";
import { percent } from "#shared/words.js";

const [WIDTH, HEIGHT, LABELS, FOOT] = [340, 130, 78, 16];

/**
 * @param {import("#table/page.js").AnySitting} sitting
 * @param {(name: string, place: number) => string} colorOf
 * @returns {import("#shared/dom.js").Child}
 */
export function trail({ kept, game }, colorOf) {
  const readings = kept.readings.filter((each) => each.game === game.id && each.turn <= game.turns);
  return readings.length > 1 && make("section", {}, make("h2", {}, "The chances over time"), bands(readings, colorOf));
}

/**
 * @param {{ turn: number, chances: Record<string, number> }[]} readings At least two. Turns count from 0.
 * @param {(name: string, place: number) => string} colorOf
 * @param {{ unit?: string, marked?: number, tap?: (turn: number) => void }} more
 */
export function bands(readings, colorOf, { unit = "turn", marked, tap } = {}) {
  const names = [...new Set(readings.flatMap(({ chances }) => Object.keys(chances)))];
  const [start, end] = [readings[0], readings[readings.length - 1]];
  /** @type {(reading: typeof start, above: number) => number} */
  const y = ({ chances }, above) => HEIGHT * names.slice(0, above).reduce((sum, name) => sum + (chances[name] ?? 0), 0);
  const x = (/** @type {number} */ turn) => ((WIDTH - LABELS) * (turn - start.turn)) / (end.turn - start.turn);
  /** @param {number} above */
  const edge = (above) => readings.map((each) => [x(each.turn), y(each, above)].map((at) => at.toFixed(1)));
  /** @param {MouseEvent & { currentTarget: Element }} event */
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    tap?.(start.turn + (((clientX - left) / width) * WIDTH) / x(start.turn + 1));
  };
  const areas = names.map((name, place) =>
    make("path", { d: `M${[...edge(place), ...edge(place + 1).reverse()].join("L")}Z`, fill: colorOf(name, place) }),
  );
  const stillIn = names.filter((name) => name in end.chances);
  let floor = -4;
  const labels = stillIn.map((name, left) => {
    const place = names.indexOf(name);
    const middle = (y(end, place) + y(end, place + 1)) / 2 + 4;
    floor = Math.min(Math.max(floor + 13, middle), HEIGHT - 13 * (stillIn.length - left - 1));
    return make("text", { x: WIDTH - LABELS + 4, y: floor }, `${name.slice(0, 7)} ${percent(end.chances[name])}`);
  });
  const alt = stillIn.map(
    (name) => `${name} from ${percent(start.chances[name] ?? 0)} to ${percent(end.chances[name])}`,
  );
  return make(
    "svg",
    { class: "trail", role: "img", "aria-label": alt.join(", "), viewBox: `0 0 ${WIDTH} ${HEIGHT + FOOT}`, onclick },
    ...areas,
    marked !== undefined &&
      make("path", { class: "marked", d: `M${Math.min(WIDTH - LABELS, x(marked)).toFixed(1)} 0V${HEIGHT}` }),
    ...labels,
    make("text", { y: HEIGHT + FOOT - 3 }, `${unit} ${start.turn + 1}`),
    make("text", { x: WIDTH - LABELS, y: HEIGHT + FOOT - 3, "text-anchor": "end" }, `${unit} ${end.turn + 1}`),
  );
}
