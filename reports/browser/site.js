// Starts what every page has, and then the tools that this one names.
import { watchCharts } from "#pages/charts.js";
import { startChoosers } from "#pages/choosers.js";
import { carryBoardAlong, followContents } from "#pages/navigation.js";
import { offerPictures } from "#pages/pictures.js";
import { startTables } from "#pages/tables.js";
import { all } from "#shared/dom.js";

startChoosers();
watchCharts();
offerPictures();
startTables();
followContents();
carryBoardAlong();

for (const element of all("[data-tool]")) {
  const { tool, given = "null" } = element.dataset;
  import(`#${tool}.js`).then(({ start }) => start(element, JSON.parse(given)));
}
