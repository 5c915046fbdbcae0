/* global data, byId, clamp, saveSvg, skills, standingAt, diffBlock */
/* global Network, Timeline, Charts, showPanel */
"use strict";
// Ties the parts of a report to one view: the iteration, the selected skill and the search.

const lastIteration = data.frames.length;
const view = { iteration: lastIteration, selected: null, matches: null, frame: null };
const network = new Network(byId("network"), select);
const timeline = lastIteration ? new Timeline(data.frames, goTo) : null;
const charts = new Charts(byId("charts"), data.charts, goTo);

function refresh(line) {
  view.matches = search(byId("search").value.trim().toLowerCase());
  byId("matches").textContent = view.matches ? `${view.matches.length} found` : "";
  network.show(view);
  showPanel(view, line);
  timeline?.show(view.iteration);
  charts.mark(view.frame && view.iteration);
}

/** Skills with the words in their name come before those with them in their description. */
function search(query) {
  if (!query) return null;
  const present = [...skills.values()].filter((skill) => standingAt(skill, view.iteration));
  const having = (field) =>
    present
      .filter((skill) => query.split(/\s+/).every((word) => skill[field].toLowerCase().includes(word)))
      .map((skill) => skill.name);
  return [...new Set([...having("name"), ...having("description")])];
}

function select(name, line) {
  view.selected = name;
  if (name) byId("search").value = "";
  refresh(line);
}

function goTo(iteration) {
  view.iteration = clamp(iteration, 1, lastIteration);
  view.frame = data.frames[view.iteration - 1];
  refresh();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-skill]");
  if (!link) return;
  const { skill, line } = link.dataset;
  if (skill && !skills.has(skill)) return;
  // A finding is about the code as it is in the end.
  if (Number(line) && timeline) goTo(lastIteration);
  select(skill || null, Number(line));
  byId("panel").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    byId("search").value = "";
    select(null);
  } else if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "Enter" && event.target === byId("search") && view.matches?.length) {
    select(view.matches[0]);
  }
});

byId("search").addEventListener("input", () => {
  select(null);
  network.fit(view.matches);
});
byId("zoom-in").addEventListener("click", () => network.camera.zoom(1.4));
byId("zoom-out").addEventListener("click", () => network.camera.zoom(1 / 1.4));
byId("fit").addEventListener("click", () => network.fit());
byId("save-network").addEventListener("click", () => {
  const marks = data.has_statistics
    ? "Colour: V, from −0.5 (orange) to 1 (blue). Size: times run. Hollow: never run."
    : "Size: callers.";
  saveSvg(byId("network"), "Skill network", `Arrow: calls. ${marks} Triangle: lint error.`);
});
addEventListener("resize", () => network.fit());

for (const link of document.querySelectorAll("main > .card:not(.explorer) [data-skill]")) {
  link.disabled = !skills.has(link.dataset.skill);
}
for (const details of document.querySelectorAll("[data-refactor]")) {
  const diff = data.diffs[details.dataset.refactor];
  const fill = () => diff && details.append(diffBlock(diff.trimEnd().split("\n")));
  details.addEventListener("toggle", fill, { once: true });
}

refresh();
network.fit();
