/* exported showPanel, skillFacts, findingNote, trialNotes, conditionsOf */
/* global data, byId, html, counted, skills, standingAt, callersAt, swatch, oneTabStop */
/* global codeBlock, diffBlock, skillLink, withCode, listPanel */
"use strict";
// The panel beside the network: one skill, or else a list of them.

let openTab = "Code";

function showPanel(view, line) {
  const [panel, skill] = [byId("panel"), skills.get(view.selected)];
  if (line) openTab = "Code";
  panel.replaceChildren(...(skill ? skillPanel(skill, view) : listPanel(view)));
  const row = line && panel.querySelector(`[data-number="${line}"]`);
  panel.scrollTop = row ? row.offsetTop - panel.clientHeight / 3 : 0;
}

/** Each row is a heading and its items, of which texts become badges. Empty rows are left out. */
function skillFacts(rows) {
  const shown = (item) => (typeof item === "string" ? html("span", { class: "badge" }, item) : item);
  const cells = ([heading, items]) => [html("dt", {}, heading), html("dd", {}, items.map(shown))];
  return html("dl", {}, rows.filter(([, items]) => items.length).flatMap(cells));
}

function skillPanel(skill, view) {
  const standing = standingAt(skill, view.iteration);
  const close = html("button", { class: "close", "aria-label": "Close" }, "×");
  const title = html("header", {}, html("h2", { tabindex: -1 }, standing && swatch(standing), skill.name), close);
  if (!standing) return [title, html("p", {}, "It is not in the library at this iteration.")];
  const history = skill.history.filter((version) => version.iteration <= view.iteration);
  // Findings and conditions are those of the skill as it is in the end.
  const latest = history.length === skill.history.length;
  const findings = latest ? skill.findings : [];
  const facts = [
    ["Record", data.has_statistics ? [record(standing)] : []],
    ["Called by", callersAt(skill.name, view.iteration).map(skillLink)],
    ["Calls", standing.calls.map(skillLink)],
    ...(latest ? conditionsOf(skill) : []),
  ];
  const code = history.findLast((version) => version.code)?.code ?? skill.code;
  return [
    title,
    html("p", { class: "muted" }, withCode(skill.description)),
    skillFacts(facts),
    ...findings.map(findingNote),
    ...trialNotes(skill),
    ...tabs([
      ["Code", "", () => [codeBlock(code, findings)]],
      ["History", history.length, () => historyOf(history)],
    ]),
  ];
}

/** What the sandbox saw comes before what the library's file claims. */
function conditionsOf({ trials, conditions }) {
  return Object.entries({ ...conditions, ...(trials.length === 1 && trials[0].conditions) });
}

function trialNotes({ trials }) {
  const witness = ({ world, replay }) =>
    html("details", {}, html("summary", {}, `Witness: ${world}`), html("pre", { class: "prose" }, replay));
  const note = (remark) =>
    html("div", { class: `finding ${remark.is_flaw ? "error" : ""}` }, withCode(remark.text), remark.replay && witness(remark));
  return trials.flatMap(({ remarks }) => remarks.map(note));
}

function record({ value, successes, runs }) {
  return html("span", {}, `V = ${value.toFixed(2)}, with ${successes} of ${counted(runs, "run")} succeeding`);
}

function findingNote({ skill, line, rule, severity, message }) {
  const target = { class: "link", "data-skill": skill, "data-line": line };
  const place = html("button", target, `${rule}, line ${line}`);
  return html("p", { class: `finding ${severity}` }, place, " ", withCode(message));
}

/** A tab opens as soon as it has the focus. */
function tabs(pages) {
  const body = html("div", { role: "tabpanel" });
  const show = (chosen) => {
    openTab = chosen;
    buttons.forEach((button, i) => {
      button.ariaSelected = pages[i][0] === chosen;
      button.tabIndex = pages[i][0] === chosen ? 0 : -1;
    });
    body.replaceChildren(...pages.find(([name]) => name === chosen)[2]());
  };
  const buttons = pages.map(([name, count]) => {
    const tab = { role: "tab", click: () => show(name), focus: () => show(name) };
    return html("button", tab, name, count !== "" && html("span", { class: "count" }, count));
  });
  const bar = html("div", { role: "tablist" }, buttons);
  oneTabStop(bar, "button");
  show(openTab);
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
