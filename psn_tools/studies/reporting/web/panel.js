/* exported showPanel */
/* global data, byId, html, counted, skills, standingAt, callersAt, valueColour */
/* global codeBlock, diffBlock, skillLink, withCode */
"use strict";
// The panel beside the network: one skill, or else a list of them.

let openTab = "Code";

function showPanel(view, line) {
  const skill = skills.get(view.selected);
  if (line) openTab = "Code";
  byId("panel").replaceChildren(...(skill ? skillPanel(skill, view) : listPanel(view)));
  const row = line && byId("panel").querySelector(`[data-number="${line}"]`);
  byId("panel").scrollTop = row ? row.offsetTop - byId("panel").clientHeight / 2 : 0;
}

function swatch(standing) {
  const dot = html("i", { class: "swatch" });
  dot.style.background = valueColour(standing);
  return dot;
}

function listPanel({ iteration, matches }) {
  const standings = (matches ?? [...skills.keys()])
    .map((name) => ({ name, ...standingAt(skills.get(name), iteration) }))
    .filter((each) => each.present);
  const callers = new Map();
  for (const skill of skills.values()) {
    for (const name of standingAt(skill, iteration)?.calls ?? []) {
      callers.set(name, (callers.get(name) ?? 0) + 1);
    }
  }
  const fanIn = (each) => callers.get(each.name) ?? 0;
  if (!matches) standings.sort((a, b) => fanIn(b) - fanIn(a) || b.runs - a.runs);
  const shown = data.has_statistics ? 3 : 1;
  const cells = (tag, texts) => texts.slice(0, shown).map((text) => html(tag, {}, text));
  const rows = standings.map((each) => {
    const figures = cells("td", [fanIn(each), each.runs, each.value.toFixed(2)]);
    return html("tr", {}, html("td", {}, swatch(each), skillLink(each.name)), figures);
  });
  const head = html("tr", {}, html("th", {}, "Skill"), cells("th", ["Callers", "Runs", "V"]));
  return [
    html("h2", {}, counted(rows.length, matches ? "matching skill" : "skill")),
    html("table", { class: "figures" }, html("thead", {}, head), html("tbody", {}, rows)),
  ];
}

function skillPanel(skill, view) {
  const standing = standingAt(skill, view.iteration);
  const close = html("button", { class: "close", "data-skill": "", "aria-label": "Close" }, "×");
  const title = html("h2", {}, standing && swatch(standing), skill.name);
  if (!standing) return [close, title, html("p", {}, "It is not in the library at this iteration.")];
  const history = skill.history.filter((version) => version.iteration <= view.iteration);
  // Findings and conditions are those of the skill as it is in the end.
  const latest = history.length === skill.history.length;
  const findings = latest ? skill.findings : [];
  const facts = [
    ["Record", data.has_statistics ? [record(standing)] : []],
    ["Called by", callersAt(skill.name, view.iteration).map(skillLink)],
    ["Calls", standing.calls.map(skillLink)],
    ...Object.entries(latest ? skill.conditions : {}).map(([heading, conditions]) => [
      heading,
      conditions.map((condition) => html("span", { class: "badge" }, condition)),
    ]),
  ].filter(([, items]) => items.length);
  const code = history.findLast((version) => version.code)?.code ?? skill.code;
  return [
    close,
    title,
    html("p", { class: "muted" }, withCode(skill.description)),
    html("dl", {}, facts.flatMap(([name, items]) => [html("dt", {}, name), html("dd", {}, items)])),
    ...findings.map(findingNote),
    ...tabs([
      ["Code", "", () => [codeBlock(code, findings)]],
      ["History", history.length, () => historyOf(history)],
    ]),
  ];
}

function record({ value, successes, runs }) {
  return `V = ${value.toFixed(2)}, with ${successes} of ${counted(runs, "run")} succeeding`;
}

function findingNote({ skill, line, rule, severity, message }) {
  const target = { class: "link", "data-skill": skill, "data-line": line };
  const place = html("button", target, `${rule}, line ${line}`);
  return html("p", { class: `finding ${severity}` }, place, " ", withCode(message));
}

function tabs(pages) {
  const [bar, body] = [html("div", { role: "tablist" }), html("div", { role: "tabpanel" })];
  const open = (chosen) => {
    openTab = chosen;
    bar.replaceChildren(
      ...pages.map(([name, count]) => {
        const tab = { role: "tab", "aria-selected": name === chosen, click: () => open(name) };
        return html("button", tab, name, count !== "" && html("span", { class: "count" }, count));
      }),
    );
    body.replaceChildren(...pages.find(([name]) => name === chosen)[2]());
  };
  open(openTab);
  return [bar, body];
}

function gradientNote({ type, magnitude, direction, evidence, fix }) {
  const parts = Object.entries({ Direction: direction, Evidence: evidence, Fix: fix })
    .filter(([, text]) => text)
    .flatMap(([name, text]) => [html("dt", {}, name), html("dd", { class: "prose" }, withCode(text))]);
  const heading = `Gradient: ${type.replaceAll("_", " ")}, magnitude ${magnitude.toFixed(2)}`;
  return html("div", { class: "gradient" }, html("b", {}, heading), html("dl", {}, parts));
}

function historyOf(versions) {
  if (!versions.length) return [html("p", { class: "muted" }, "This library keeps no history.")];
  return versions.toReversed().map(({ label, cause, why, issues, diff }) =>
    html(
      "article",
      { class: "version" },
      html("h3", {}, label, cause && html("span", { class: "badge" }, cause)),
      why.map((line) => html("p", { class: "prose" }, withCode(line))),
      issues.map(gradientNote),
      diff.length > 0 && diffBlock(diff),
    ),
  );
}
