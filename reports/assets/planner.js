// The build planner: looks up the dearest point of a portfolio's frontier that the cash can pay for.
"use strict";

const frontiersByFile = new Map();
let refreshPlan = () => {};

function frontiersLoaded(file, frontiers) {
  frontiersByFile.set(file, frontiers);
  refreshPlan();
}

function loadFrontiers(file) {
  if (!frontiersByFile.has(file)) {
    frontiersByFile.set(file, null);
    document.head.append(make("script", { src: `assets/planner/${file}.js` }));
  }
  return frontiersByFile.get(file);
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function buildings(count) {
  return count === 5 ? "a hotel" : count === 0 ? "nothing" : `${count} house${count === 1 ? "" : "s"}`;
}

function inMoney(amount, currency, decimals = 0) {
  const figure = amount.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return /^\p{L}+$/u.test(currency ?? "") ? `${figure} ${currency}` : `${currency ?? ""}${figure}`;
}

document.addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("form.planner");
  const { boards, chart } = JSON.parse(document.getElementById("planner-boards").textContent);
  const part = (name) => document.getElementById(`plan-${name}`);
  const board = () => boards[part("board").selectedIndex];
  const money = (amount, decimals) => inMoney(amount, board().currency, decimals);
  const swatch = (color) => make("i", { className: "swatch", style: `background:${color}` });
  let drawn = null;

  function offerGroups() {
    const boxes = board().groups.map(([name, color], index) =>
      make("label", {}, make("input", { type: "checkbox", value: name, checked: index < 2 }), swatch(color), name),
    );
    part("groups").replaceChildren(make("legend", {}, "Your full color groups"), ...boxes);
  }

  function say(...words) {
    part("answer").replaceChildren(...words);
    part("details").hidden = true;
  }

  function drawFrontier(frontier, point) {
    const values = frontier.costs.map((cost, index) => ({ cost, ept: frontier.epts[index] }));
    const spec = structuredClone(chart);
    const unit = (board().currency ?? "money").replace(/[\\"']/g, "");
    for (const { encoding } of spec.layer) {
      for (const field of [encoding.x, encoding.y, ...encoding.tooltip]) field.title = field.title.replace("¤", () => unit);
    }
    spec.data = { values };
    const mark = { type: "point", filled: true, size: 150, color: "#d55e00", opacity: 1 };
    spec.layer.push({ ...spec.layer[0], mark, data: { values: [values[point]] } });
    drawn = Promise.resolve(drawn).then((last) => (last?.finalize(), drawChart(part("chart"), spec)));
  }

  function showPlan(frontier, groups, streets) {
    const cash = Math.max(0, Math.floor(Number(part("cash").value)) || 0);
    const point = frontier.costs.findLastIndex((cost) => cost <= cash);
    const [cost, ept, layout] = [frontier.costs[point], frontier.epts[point], frontier.layouts[point]];
    const next = frontier.costs[point + 1];
    part("slider").max = frontier.costs.at(-1);
    part("slider").step = frontier.costs.reduce(function gcd(a, b) { return b ? gcd(b, a % b) : a; }) || 1;
    part("slider").value = cash;
    say(
      cost ? make("strong", {}, `Spend ${money(cost)}. `) : make("strong", {}, "Build nothing yet. "),
      `Each opponent's turn then earns you ${money(ept, 2)} on average`,
      cost ? `, up from ${money(frontier.epts[0], 2)}. ` : ". ",
      next === undefined
        ? "More cash would add nothing."
        : `With ${money(next - cash)} more you could reach ${money(frontier.epts[point + 1], 2)}.`,
    );
    Object.assign(part("answer").dataset, { cost, ept, layout });

    const colors = new Map(board().groups);
    const rows = streets.map((street, index) => {
      const count = Number(layout[index]);
      const price = make("td", { className: "figure-cell" }, money(count * street.house_cost));
      price.dataset.value = count * street.house_cost;
      const name = make("td", {}, swatch(colors.get(street.color_group)), street.square);
      return make("tr", {}, name, make("td", {}, buildings(count)), price);
    });
    part("streets").replaceChildren(...rows);
    const quote = (text) => `'${text.replaceAll("'", "''")}'`;
    part("details").querySelector(".sql code").textContent =
      `FROM best_build(${quote(board().board)}, ${quote(groups.join("+"))}, ${cash})\n` +
      `WHERE jail_policy = ${quote(part("policy").value)};`;
    part("details").hidden = false;
    drawFrontier(frontier, point);
  }

  refreshPlan = () => {
    const groups = [...part("groups").querySelectorAll("input:checked")].map((box) => box.value);
    const streets = board().streets.filter((street) => groups.includes(street.color_group));
    const frontiers = loadFrontiers(board().files[part("policy").value]);
    const frontier = frontiers?.[streets.map((street) => street.position).join()];
    delete part("answer").dataset.cost;
    if (!groups.length) say("Tick the color groups that you hold in full.");
    else if (!frontiers) say("Loading this board's frontiers…");
    else if (!frontier) say("The dataset has no frontier for these groups together. Try one or two of them.");
    else showPlan(frontier, groups, streets);
  };

  form.addEventListener("input", ({ target }) => {
    if (target === part("board")) offerGroups();
    if (target === part("slider")) part("cash").value = target.value;
    refreshPlan();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  offerGroups();
  refreshPlan();
});
