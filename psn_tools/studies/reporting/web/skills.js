/* exported skills, standingAt, callersAt, searchSkills, valueColour, swatch */
/* global data, html, clamp */
"use strict";
// The skills, and how each stood at an iteration.

const skills = new Map(data.nodes.map((node) => [node.name, { ...node, findings: [], trials: [] }]));
for (const trial of data.trials) skills.get(trial.skill)?.trials.push(trial);
for (const finding of data.findings) skills.get(finding.skill)?.findings.push(finding);

/** Undefined if the skill was not in the library then. */
function standingAt(skill, iteration) {
  const standing = skill.standings.findLast((each) => each.iteration <= iteration);
  return standing?.present ? standing : undefined;
}

function callersAt(name, iteration) {
  const calls = (skill) => standingAt(skill, iteration)?.calls.includes(name);
  return [...skills.values()].filter(calls).map((skill) => skill.name);
}

/**
 * The names that the search and the filter leave, or null if there is neither. The very name comes
 * first, then names that begin with the query, names with its words, and descriptions with them.
 */
function searchSkills(text, { iteration, onlyFlawed }) {
  const query = text.trim().toLowerCase();
  if (!query && !onlyFlawed) return null;
  const hasWords = (field) => query.split(/\s+/).every((word) => field.toLowerCase().includes(word));
  const tests = [
    ({ name }) => name === text.trim(),
    ({ name }) => name.toLowerCase() === query,
    ({ name }) => name.toLowerCase().startsWith(query),
    ({ name }) => hasWords(name),
    ({ description }) => hasWords(description),
  ];
  const candidates = onlyFlawed ? data.flawed.map((name) => skills.get(name)) : [...skills.values()];
  const present = candidates.filter((skill) => standingAt(skill, iteration));
  return [...new Set(tests.flatMap((test) => present.filter(test).map((skill) => skill.name)))];
}

// From V = −0.5 to 1. Orange to blue, which colour-blind readers can tell apart too.
const RAMP = [
  [217, 72, 15],
  [252, 196, 110],
  [86, 190, 190],
  [40, 70, 170],
];

function valueColour(standing) {
  if (!data.has_statistics) return "#8ea3e8";
  const place = clamp((standing.value + 0.5) * 2, 0, 2.999);
  const [low, high] = RAMP.slice(Math.floor(place));
  return `rgb(${low.map((part, i) => Math.round(part + (high[i] - part) * (place % 1)))})`;
}

function swatch(standing) {
  const dot = html("i", { class: "swatch" });
  dot.style.background = valueColour(standing);
  return dot;
}
