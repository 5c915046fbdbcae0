/* exported drawLegend */
/* global data, svg, textWidth, INK, FONT, valueColour, flagShape, MARKS */
"use strict";
// The legend of the network, which the page and a saved drawing share.

const LEGEND = { size: 12, row: 20, gap: 18 };

function legendEntries() {
  const dot = (look, x = 6, r = 5) => svg("circle", { cx: x, r, ...look });
  const arrow = (colour) => svg("path", { d: "M0 0H14L10-3V3L14 0", stroke: colour, fill: colour });
  const shade = (value, i) => svg("rect", { x: 10 * i, y: -4, width: 10, height: 8, fill: valueColour({ value }) });
  const flag = (severity) => svg("g", { transform: "translate(6 1)" }, flagShape(severity));
  const sizes = [dot({ fill: MARKS.edge }, 3, 3), dot({ fill: MARKS.edge }, 14, 6)];
  const ofRecords = [
    { width: 70, shape: [-0.5, -0.25, 0, 0.25, 0.5, 0.75, 1].map(shade), text: "V, from −0.5 to 1" },
    { width: 20, shape: sizes, text: "times run" },
    { width: 12, shape: dot({ fill: "white", stroke: valueColour({ value: -0.5 }) }), text: "never run" },
  ];
  const ofIterations = [
    { width: 14, shape: arrow(INK.accent), text: "ran in the iteration" },
    { width: 12, shape: dot({ fill: "white", stroke: MARKS.changed, "stroke-width": 2 }), text: "changed in it" },
  ];
  return [
    ...(data.has_statistics ? ofRecords : [{ width: 20, shape: sizes, text: "callers" }]),
    { width: 14, shape: arrow(MARKS.edge), text: "calls" },
    { width: 12, shape: flag("error"), text: "flawed" },
    { width: 12, shape: flag("warning"), text: "has a warning" },
    ...(data.frames.length ? ofIterations : []),
  ];
}

/** The entries in as many rows as this width needs. */
function drawLegend(width) {
  let [x, y] = [0, LEGEND.row / 2];
  const entries = legendEntries().map((entry) => {
    const room = entry.width + 6 + textWidth(entry.text, LEGEND.size);
    if (x && x + room > width) [x, y] = [0, y + LEGEND.row];
    const label = svg("text", { x: entry.width + 6, y: 4, fill: INK.muted }, entry.text);
    const group = svg("g", { transform: `translate(${x} ${y})` }, entry.shape, label);
    x += room + LEGEND.gap;
    return group;
  });
  return { group: svg("g", { "font-family": FONT, "font-size": LEGEND.size }, entries), height: y + LEGEND.row / 2 };
}
