/* exported listPanel */
/* global data, html, counted, skills, standingAt, swatch, skillLink, skillFacts, findingNote */
/* global trialNotes, conditionsOf */
"use strict";
// The panel's list: all skills, the flawed ones, or those that a search found.

function fanIns(iteration) {
  const callers = new Map();
  for (const skill of skills.values()) {
    for (const name of standingAt(skill, iteration)?.calls ?? []) {
      callers.set(name, (callers.get(name) ?? 0) + 1);
    }
  }
  return (name) => callers.get(name) ?? 0;
}

/** The most used come first, unless a search has ranked them. */
function skillTable({ iteration, matches }) {
  const standings = (matches ?? [...skills.keys()])
    .map((name) => ({ name, ...standingAt(skills.get(name), iteration) }))
    .filter((each) => each.present);
  const fanIn = fanIns(iteration);
  if (!matches) standings.sort((a, b) => fanIn(b.name) - fanIn(a.name) || b.runs - a.runs);
  const shown = data.has_statistics ? 3 : 1;
  const cells = (tag, texts) => texts.slice(0, shown).map((text) => html(tag, {}, text));
  const rows = standings.map((each) => {
    const figures = cells("td", [fanIn(each.name), each.runs, each.value.toFixed(2)]);
    return html("tr", {}, html("td", { class: "entry" }, swatch(each), skillLink(each.name)), figures);
  });
  const head = html("tr", {}, html("th", {}, "Skill"), cells("th", ["Callers", "Runs", "V"]));
  return [
    html("h2", { tabindex: -1 }, counted(rows.length, matches ? "matching skill" : "skill")),
    html("table", { class: "figures" }, html("thead", {}, head), html("tbody", {}, rows)),
  ];
}

function flawList({ matches }) {
  const entry = (skill) =>
    html(
      "article",
      { class: "flawed" },
      html("h3", { class: "entry" }, skillLink(skill.name)),
      skill.findings.filter(({ severity }) => severity === "error").map(findingNote),
      trialNotes(skill),
      skillFacts(conditionsOf(skill)),
    );
  const entries = matches.map((name) => entry(skills.get(name)));
  return [html("h2", { tabindex: -1 }, counted(entries.length, "flawed skill")), ...entries];
}

function listPanel(view) {
  return view.onlyFlawed ? flawList(view) : skillTable(view);
}
