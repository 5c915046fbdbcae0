/* global data, byId, html, Charts, colourOf */
"use strict";

// More bands than this, and none can be read.
const SHOWN_AT_FIRST = 5;

const variants = data.curves[0].series;
const chosen = new Set(variants.slice(0, SHOWN_AT_FIRST).map((series) => series.name));
new Charts(byId("predictions"), data.predictions);
const curves = new Charts(byId("curves"), data.curves);
const showChosen = () => curves.filter((series) => chosen.has(series.name));

for (const series of variants) {
  const change = () => {
    if (!chosen.delete(series.name)) chosen.add(series.name);
    showChosen();
  };
  const box = html("input", { type: "checkbox", change });
  box.checked = chosen.has(series.name);
  box.style.accentColor = colourOf(series);
  byId("choices").append(html("label", {}, box, series.name));
}
showChosen();
