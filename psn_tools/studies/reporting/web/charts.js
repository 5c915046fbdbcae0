/* exported Charts, colourOf */
/* global html, svg, showTooltip, hideTooltip, saveSvg, INK, FONT, Axes, formatNumber */
"use strict";

const PALETTE = [
  ...["#3b5bdb", "#e8590c", "#0ca678", "#c2255c", "#7048e8", "#d9a400", "#1098ad", "#1c2433"],
  ...["#74b816", "#a0522d", "#f783ac", "#868e96", "#74c0fc", "#2b6a3f", "#b197fc", "#ffa94d"],
];
const PLOT_HEIGHT = 225;
const ROW_HEIGHT = 15;
const colourOf = (series) => PALETTE[series.colour % PALETTE.length];

function curve(series, axes) {
  const place = (point, shift = 0) => `${axes.x(point.x)} ${axes.y(point.y + shift * point.spread)}`;
  const { points, style } = series;
  const onward = (point) =>
    style === "step" ? `H${axes.x(point.x)}V${axes.y(point.y)}` : `L${place(point)}`;
  const band = [...points.map((p) => place(p, 1)), ...points.map((p) => place(p, -1)).reverse()];
  const pen = { stroke: colourOf(series), "stroke-width": style === "bold" ? 3 : 1.8 };
  const corners = { fill: "none", "stroke-linejoin": "round", "stroke-linecap": "round" };
  return [
    points.some((point) => point.spread) &&
      svg("path", { d: `M${band.join("L")}z`, fill: pen.stroke, opacity: 0.1 }),
    svg("path", { d: `M${place(points[0])}${points.map(onward).join("")}`, ...pen, ...corners }),
  ];
}

function bars(series, axes) {
  const width = Math.max(1, Math.min(44, (axes.x(1) - axes.x(0)) * 0.7));
  return series.points.flatMap(({ x, y, spread }) => {
    const [top, base] = [axes.y(Math.max(y, 0)), axes.y(Math.min(y, 0))];
    const box = { x: axes.x(x) - width / 2, y: top, width, height: base - top };
    const whisker = `M${axes.x(x)} ${axes.y(y - spread)}V${axes.y(y + spread)}`;
    return [
      svg("rect", { ...box, rx: 1.5, fill: colourOf(series), opacity: 0.85 }),
      spread > 0 && svg("path", { d: whisker, stroke: INK.text, "stroke-width": 1.3 }),
    ];
  });
}

function rows(series, axes) {
  const height = 0.7 * (axes.y(0) - axes.y(1) || ROW_HEIGHT);
  return series.points.map(({ x, y }) => {
    const box = { x: axes.x(0), y: axes.y(y) - height / 2, width: axes.x(x) - axes.x(0), height };
    return svg("rect", { ...box, rx: 1.5, fill: colourOf(series), opacity: 0.85 });
  });
}

function symbol(series, x, y) {
  const paint = { fill: colourOf(series), stroke: "white" };
  if (series.style === "marks") return svg("path", { d: `M${x} ${y - 6}l5 6l-5 6l-5-6z`, ...paint });
  if (series.style === "dots") return svg("circle", { cx: x, cy: y, r: 4.5, opacity: 0.8, ...paint });
  return svg("rect", { x: x - 6, y: y - 2, width: 12, height: 4, rx: 2, fill: paint.fill });
}

function symbols(series, axes) {
  return series.points.map((point) => symbol(series, axes.x(point.x), axes.y(point.y)));
}

/** Each point's label beside it, unless that of an earlier point is in the way. */
function names(series, axes) {
  const taken = [];
  return series.points.map(({ x, y, label }) => {
    const width = 6 * label.length;
    const fitsRight = axes.x(x) + 8 + width < axes.right;
    const box = { left: axes.x(x) + (fitsRight ? 8 : -8 - width), y: axes.y(y) - 5, width };
    const clash = (other) =>
      Math.abs(other.y - box.y) < 12 && other.left < box.left + width && box.left < other.left + other.width;
    if (taken.some(clash)) return null;
    taken.push(box);
    const place = fitsRight ? { x: box.left } : { x: box.left + width, "text-anchor": "end" };
    return svg("text", { ...place, y: box.y, fill: INK.text }, label);
  });
}

function drawSeries(series, axes) {
  if (!series.points.length) return [];
  return ({ names, bars, rows, dots: symbols, marks: symbols }[series.style] ?? curve)(series, axes);
}

function legend(chart, width) {
  const named = chart.series.filter((series) => series.name && series.points.length);
  let [x, y] = [8, 10];
  const entries = named.flatMap((series) => {
    const room = 30 + series.name.length * 6;
    if (x + room > width) [x, y] = [8, y + 16];
    x += room;
    const label = svg("text", { x: x - room + 10, y: y + 4, fill: INK.text }, series.name);
    return [symbol(series, x - room, y), label];
  });
  return { entries, height: named.length ? y + 20 : 14 };
}

/** The figures of the point that is nearest to the pointer. */
function describeNearest(chart, axes, event) {
  const frame = event.currentTarget.getBoundingClientRect();
  const [x, y] = [event.clientX - frame.left, event.clientY - frame.top];
  const all = chart.series.flatMap(({ name, points }) => points.map((point) => ({ name, ...point })));
  const lying = chart.series.some((series) => series.style === "rows");
  const distance = (point) => Math.hypot(lying ? 0 : 2 * (axes.x(point.x) - x), axes.y(point.y) - y);
  const nearest = all.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  const together = all.filter((point) => point.x === nearest.x && point.y === nearest.y);
  const figure = (value) => formatNumber(value, chart.percent);
  if (lying) return [chart.y_names[nearest.y], figure(nearest.x)];
  const spread = nearest.spread ? ` ± ${figure(nearest.spread)}` : "";
  return [
    chart.x_names[Math.round(nearest.x)] ?? `${chart.x_label} ${formatNumber(nearest.x)}`,
    `${nearest.name || chart.y_label} ${chart.y_names[nearest.y] ?? figure(nearest.y)}${spread}`,
    ...[...new Set(together.map((point) => point.label))].filter(Boolean).slice(0, 8),
  ];
}

/** The charts of a page, drawn at the width that they have. */
class Charts {
  #iteration = null;

  constructor(container, charts, onPick) {
    this.onPick = onPick;
    this.figures = charts.map((chart) => {
      const drawing = svg("svg", { role: "img", "aria-label": chart.title, "font-family": FONT });
      const click = () => saveSvg(drawing, chart.title, chart.caption);
      const save = html("button", { click, "aria-label": `Save ${chart.title} as SVG` }, "SVG");
      const heading = [html("h2", {}, chart.title), html("p", { class: "muted" }, chart.caption)];
      container.append(html("figure", { class: "card" }, save, html("figcaption", {}, heading), drawing));
      return { whole: chart, chart, drawing };
    });
    this.#drawAll();
    addEventListener("resize", () => this.#drawAll());
  }

  /** Draws only the series that pass a test. */
  filter(test) {
    for (const figure of this.figures) {
      figure.chart = { ...figure.whole, series: figure.whole.series.filter(test) };
    }
    this.#drawAll();
  }

  /** Marks an iteration in the charts that follow the slider. Null marks none. */
  mark(iteration) {
    this.#iteration = iteration;
    for (const { chart, axes, cursor } of this.figures) {
      const shown = cursor && chart.follows_slider && iteration !== null;
      cursor?.setAttribute("d", shown ? `M${axes.x(iteration)} ${axes.top}V${axes.bottom}` : "");
    }
  }

  /** Draws the charts. Each asks for the height that it needs, and then fills that of the tallest in its row. */
  #drawAll() {
    const sizes = () => this.figures.map(({ drawing }) => drawing.getBoundingClientRect());
    sizes().forEach(({ width }, i) => {
      const { chart, drawing } = this.figures[i];
      const plot = Math.max(PLOT_HEIGHT, 40 + ROW_HEIGHT * chart.y_names.length);
      drawing.setAttribute("height", legend(chart, width).height + plot);
    });
    sizes().forEach((size, i) => this.#draw(this.figures[i], size));
  }

  #draw(figure, { width, height }) {
    const { chart, drawing } = figure;
    const key = legend(chart, width);
    if (!chart.series.some((series) => series.points.length)) {
      const middle = { x: "50%", y: "50%", "text-anchor": "middle", fill: INK.muted };
      drawing.replaceChildren(svg("text", middle, "Nothing to show"));
      drawing.onpointermove = drawing.onclick = null;
      return;
    }
    const axes = (figure.axes = new Axes(chart, width, height, key.height));
    figure.cursor = svg("path", { class: "cursor", stroke: INK.text, "stroke-dasharray": "3 3" });
    const marks = chart.series.flatMap((series) => drawSeries(series, axes));
    drawing.replaceChildren(svg("g", { "font-size": 11 }, axes.draw(), key.entries, marks, figure.cursor));
    const describe = (event) => showTooltip(event, describeNearest(chart, axes, event));
    drawing.onpointermove = (event) => event.pointerType === "mouse" && describe(event);
    drawing.onpointerleave = (event) => event.pointerType === "mouse" && hideTooltip();
    drawing.onclick = (event) => {
      describe(event);
      const x = event.clientX - drawing.getBoundingClientRect().left;
      if (chart.follows_slider) this.onPick(Math.round((x - axes.x(0)) / (axes.x(1) - axes.x(0))));
    };
    this.mark(this.#iteration);
  }
}
