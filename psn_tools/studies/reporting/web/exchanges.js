/* exported fillExchanges */
/* global data, html, counted */
"use strict";
// The prompts and replies behind an iteration. They are long, so each is drawn when it is opened.

function exchangeNote({ operator, tokens, problem, turns }) {
  const turn = ([speaker, text]) => [html("h3", {}, speaker), html("pre", { class: "prose" }, text)];
  const cost = tokens > 0 && html("span", { class: "count" }, counted(tokens, "token"));
  const summary = html("summary", {}, operator, cost, problem && html("p", { class: "finding error" }, problem));
  return html("details", { class: "exchange" }, summary, turns.flatMap(turn));
}

function fillExchanges(details) {
  const { exchanges } = data.frames[details.dataset.exchanges - 1];
  details.append(...exchanges.map(exchangeNote));
}
