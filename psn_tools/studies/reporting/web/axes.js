/* exported Axes, formatNumber */
/* global svg, INK */
"use strict";

function formatNumber(value, percent) {
  if (percent) return `${formatNumber(Math.round(value * 1000) / 10)}%`;
  const notation = Math.abs(value) >= 10000 ? "compact" : "standard";
  return value.toLocaleString("en", { notation, maximumFractionDigits: Math.abs(value) < 0.1 ? 3 : 2 });
}

/** Round numbers that cover the range. */
function ticksFor(low, high, count, whole) {
  const rough = (high - low || 1) / count;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const round = [1, 2, 2.5, 5, 10].map((factor) => factor * unit);
  const step = round.find((each) => each >= rough && (!whole || Number.isInteger(each))) ?? 1;
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, i) => (first + i) * step);
}

/** One axis: its range, and where its labels stand. */
function axisFor(values, names, { count, max, percent, tight }) {
  if (names.length) {
    return { low: -0.5, high: names.length - 0.5, ticks: names.map((name, i) => [i, name]) };
  }
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const high = max ?? values.reduce((a, b) => Math.max(a, b), 0);
  const ticks = ticksFor(low, high, count, !max && values.every(Number.isInteger));
  const end = tight ? Math.max(high, 1) * 1.03 : ticks.at(-1);
  const labelled = ticks.map((tick) => [tick, formatNumber(tick, percent)]);
  return { low: ticks[0], high: end, ticks: labelled.filter(([tick]) => tick <= end) };
}

function aroundBars({ ticks }, places) {
  const [low, high] = [Math.min(...places) - 0.6, Math.max(...places) + 0.6];
  return { low, high, ticks: ticks.filter(([tick]) => low < tick && tick < high) };
}

/** Maps a chart's figures to places in a drawing, and draws the scales. */
class Axes {
  constructor(chart, width, height, top) {
    const points = chart.series.flatMap((series) => series.points);
    const bars = chart.series.some((series) => series.style === "bars");
    const xs = points.map((point) => point.x);
    const ys = points.flatMap((point) => [point.y, point.y + point.spread]);
    this.chart = chart;
    const scale = { max: chart.most, percent: chart.percent };
    const lying = chart.series.some((series) => series.style === "rows");
    this.across = axisFor(xs, chart.x_names, lying ? { count: width / 110, ...scale } : { count: width / 70, tight: true });
    this.up = axisFor(ys, chart.y_names, { count: 5, ...scale });
    if (bars && !chart.x_names.length) this.across = aroundBars(this.across, xs);
    const longest = (axis) => Math.max(...axis.ticks.map(([, label]) => label.length));
    this.left = 14 + 6.2 * longest(this.up) + (chart.y_label ? 18 : 0);
    this.right = width - 18;
    const named = longest(this.across) * 6.2 * chart.x_names.length;
    this.slanted = named > Math.max(0, this.right - this.left);
    // A slanted name reaches out to the left of its place.
    if (this.slanted) this.left = Math.max(this.left, 5.3 * chart.x_names[0].length);
    this.top = top;
    this.bottom = height - (this.slanted ? 18 + 3.3 * longest(this.across) : 38);
  }

  x(value) {
    const { low, high } = this.across;
    return this.left + ((value - low) / (high - low)) * (this.right - this.left);
  }

  y(value) {
    const { low, high } = this.up;
    const share = Math.min(1, Math.max(0, (value - low) / (high - low)));
    return this.bottom - share * (this.bottom - this.top);
  }

  draw() {
    const { left, right, top, bottom, chart } = this;
    const text = (label, x, y, anchor, turn = 0) => {
      const transform = `translate(${x} ${y}) rotate(${turn})`;
      return svg("text", { transform, "text-anchor": anchor }, label);
    };
    const rule = (y, stroke) => svg("line", { x1: left, x2: right, y1: y, y2: y, stroke });
    const [anchor, turn] = this.slanted ? ["end", -32] : ["middle", 0];
    return svg(
      "g",
      { fill: INK.muted },
      this.up.ticks.map(([value]) => rule(this.y(value), INK.grid)),
      rule(bottom, "#b8c0cf"),
      this.up.ticks.map(([value, label]) => text(label, left - 7, this.y(value) + 4, "end")),
      this.across.ticks.map(([value, label]) => text(label, this.x(value), bottom + 15, anchor, turn)),
      !this.slanted && text(chart.x_label, (left + right) / 2, bottom + 33, "middle"),
      chart.y_label && text(chart.y_label, 11, (top + bottom) / 2, "middle", -90),
    );
  }
}
