/* exported data, byId, html, svg, clamp, counted, showTooltip, hideTooltip, saveSvg, INK, FONT */
"use strict";
// Elements are only ever built from names and text nodes, so no data can become markup.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// Drawings are styled by attributes, so that a saved one looks the same without the page.
const INK = { text: "#1c2433", muted: "#667085", grid: "#e9ecf2", accent: "#3b5bdb" };
const FONT = "Inter, system-ui, -apple-system, Segoe UI, Helvetica, Arial, sans-serif";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child || child === 0) element.append(child);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function showTooltip(event, lines) {
  const tooltip = byId("tooltip");
  tooltip.replaceChildren(...lines.map((line) => html("div", {}, line)));
  tooltip.hidden = false;
  const left = Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 24);
  const top = Math.min(event.clientY + 14, innerHeight - tooltip.offsetHeight - 8);
  Object.assign(tooltip.style, { left: `${left}px`, top: `${top}px` });
}

function hideTooltip() {
  byId("tooltip").hidden = true;
}

/** SVG does not wrap text. */
function wrapped(text, columns) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length && lines.at(-1).length + word.length < columns) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

/** A drawing that leaves the page takes its title, its caption and where its figures come from. */
function saveSvg(drawing, title, caption) {
  const { width, height } = drawing.getBoundingClientRect();
  const notes = [caption, data.source].flatMap((text) => wrapped(text, (width - 16) / 6));
  const note = (line, i) =>
    svg("text", { x: 8, y: height + 45 + 13 * i, "font-size": 10, fill: INK.muted }, line);
  const copy = filled(drawing.cloneNode(true), { y: 30, width, height }, []);
  const file = svg(
    "svg",
    { width, height: height + 40 + 13 * notes.length, "font-family": FONT },
    svg("rect", { width: "100%", height: "100%", fill: "white" }),
    svg("text", { x: 8, y: 20, "font-size": 15, "font-weight": 600, fill: INK.text }, title),
    copy,
    notes.map(note),
  );
  const text = new XMLSerializer().serializeToString(file);
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  html("a", { href, download: `${title.toLowerCase().replace(/\W+/g, "-")}.svg` }).click();
  URL.revokeObjectURL(href);
}
