/* global data, byId, clamp, saveSvg, skills, searchSkills, diffBlock, oneTabStop, drawLegend */
/* global Network, Timeline, Charts, showPanel, fillExchanges */
"use strict";
// Ties the parts of a report to one view: the iteration, the selected skill, the search and the filter.

const SLIDE = { width: 1248, height: 580 };

const lastIteration = data.frames.length;
const view = { iteration: lastIteration, selected: null, matches: null, frame: null, onlyFlawed: false };
showLegend();
const timeline = lastIteration ? new Timeline(data.frames, goTo) : null;
const network = new Network(byId("network"), openSkill);
const charts = new Charts(byId("charts"), data.charts, (iteration) => timeline.jump(iteration));
const renewList = oneTabStop(byId("panel"), ".entry button");
let openedFrom = null;

function refresh(line) {
  view.onlyFlawed = byId("only-flawed").checked;
  view.matches = searchSkills(byId("search").value, view);
  byId("matches").textContent = view.matches ? `${view.matches.length} found` : "";
  network.show(view);
  showPanel(view, line);
  renewList();
  timeline?.show(view.iteration);
  charts.mark(view.frame && view.iteration);
  writeAddress();
}

function writeAddress() {
  const parts = { skill: view.selected, iteration: view.frame?.iteration };
  const kept = new URLSearchParams(Object.entries(parts).filter(([, value]) => value != null));
  if (`${kept}` !== location.hash.slice(1)) history.replaceState(null, "", `#${kept}`);
}

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const iteration = Number.parseInt(given.get("iteration"));
  setIteration(timeline && iteration ? iteration : null);
  if (skills.has(given.get("skill"))) return openSkill(given.get("skill"));
  view.selected = null;
  refresh();
  if (view.frame) byId("frame").scrollIntoView({ block: "nearest" });
}

/** Shows the network at an iteration. Null stands for the end, with none picked out. */
function setIteration(iteration) {
  view.iteration = iteration === null ? lastIteration : clamp(iteration, 1, lastIteration);
  view.frame = iteration === null ? null : data.frames[view.iteration - 1];
}

function goTo(iteration) {
  setIteration(iteration);
  refresh();
}

function showPanelHeading() {
  byId("panel").scrollIntoView({ block: "nearest" });
  byId("panel").querySelector("h2").focus({ preventScroll: true });
}

/** Shows a skill in the panel, which takes the focus. Null closes it. */
function openSkill(name, line) {
  if (name === null) return closeSkill();
  if (!byId("panel").contains(document.activeElement)) openedFrom = document.activeElement;
  view.selected = name;
  byId("search").value = "";
  refresh(line);
  network.reveal(name);
  showPanelHeading();
}

/** The focus goes back to where the skill was opened, or else to its place in the list. */
function closeSkill() {
  const [name, hadFocus] = [view.selected, byId("panel").contains(document.activeElement)];
  view.selected = null;
  refresh();
  const listed = [...byId("panel").querySelectorAll(".entry button")].find((b) => b.dataset.skill === name);
  if (hadFocus) (openedFrom && openedFrom !== document.body ? openedFrom : (listed ?? byId("search"))).focus();
  openedFrom = null;
}

function narrow() {
  view.selected = null;
  refresh();
  network.fit(view.matches);
}

function showLegend() {
  const { group, height } = drawLegend(byId("legend").getBoundingClientRect().width);
  byId("legend").setAttribute("height", height);
  byId("legend").replaceChildren(group);
}

function saveNetwork() {
  const drawing = byId("network");
  const { task, outcome } = data.frames[view.iteration - 1] ?? {};
  const caption = task === undefined ? "" : `After iteration ${view.iteration} of ${lastIteration}: ${task} (${outcome}).`;
  // Whatever the screen, it is drawn at the size of a slide.
  Object.assign(drawing.style, { width: `${SLIDE.width}px`, height: `${SLIDE.height}px` });
  network.camera.resize();
  saveSvg(drawing, "Skill network", caption, drawLegend(SLIDE.width));
  Object.assign(drawing.style, { width: "", height: "" });
  network.camera.resize();
}

document.addEventListener("click", ({ target }) => {
  const { skill, line, iteration } = target.closest("[data-skill], [data-iteration]")?.dataset ?? {};
  if (iteration) timeline.jump(Number(iteration));
  // A finding is about the code as it is in the end.
  if (line && !iteration && view.frame) timeline.jump(lastIteration);
  if (skills.has(skill)) {
    openSkill(skill, Number(line));
  } else if (iteration) {
    byId("explorer").scrollIntoView({ block: "end" });
    byId("slider").focus();
  }
  if (target.closest(".close")) closeSkill();
});

document.addEventListener("keydown", (event) => {
  const searching = event.target === byId("search");
  if (event.key === "Escape") {
    byId("search").value = "";
    closeSkill();
  } else if (event.key === "/" && !searching) {
    event.preventDefault();
    byId("search").focus();
  } else if (searching && event.key === "Enter" && view.matches?.length) {
    openSkill(view.matches[0]);
  } else if (searching && event.key === "ArrowDown") {
    event.preventDefault();
    byId("panel").querySelector(".entry button")?.focus();
  }
});

byId("search").addEventListener("input", narrow);
byId("only-flawed").addEventListener("change", narrow);
byId("list-flawed")?.addEventListener("click", () => {
  byId("only-flawed").checked = true;
  narrow();
  showPanelHeading();
});
byId("zoom-in").addEventListener("click", () => network.camera.zoom(1.4));
byId("zoom-out").addEventListener("click", () => network.camera.zoom(1 / 1.4));
byId("fit").addEventListener("click", () => network.fit());
byId("save-network").addEventListener("click", saveNetwork);
addEventListener("hashchange", readAddress);
addEventListener("resize", showLegend);
new ResizeObserver(() => network.camera.resize()).observe(byId("network"));

for (const link of document.querySelectorAll("main > .card:not(#explorer) [data-skill]")) {
  link.disabled = !skills.has(link.dataset.skill);
}
for (const list of document.querySelectorAll(".list")) {
  const renew = oneTabStop(list, "button, summary");
  list.closest(".card").addEventListener("change", renew);
}
for (const details of document.querySelectorAll("[data-refactor]")) {
  const diff = data.diffs[details.dataset.refactor];
  const fill = () => diff && details.append(diffBlock(diff.trimEnd().split("\n")));
  details.addEventListener("toggle", fill, { once: true });
}
for (const details of document.querySelectorAll("[data-exchanges]")) {
  details.addEventListener("toggle", () => fillExchanges(details), { once: true });
}

network.fit();
readAddress();
