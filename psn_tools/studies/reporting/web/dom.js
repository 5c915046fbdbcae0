/* exported data, byId, html, svg, clamp, counted, textWidth, showTooltip, hideTooltip, INK, FONT */
"use strict";
// Elements are only ever built from names and text nodes, so no data can become markup.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// Drawings are styled by attributes, so that a saved one looks the same without the page.
const INK = { text: "#1c2433", muted: "#667085", grid: "#e9ecf2", accent: "#3b5bdb" };
const FONT = "Helvetica, Arial, sans-serif";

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

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, size) {
  ruler.font = `${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

function showTooltip(event, lines) {
  const tooltip = byId("tooltip");
  tooltip.replaceChildren(...lines.map((line) => html("div", {}, line)));
  tooltip.hidden = false;
  const left = clamp(event.clientX + 14, 8, innerWidth - tooltip.offsetWidth - 8);
  const top = Math.min(event.clientY + 14, innerHeight - tooltip.offsetHeight - 8);
  Object.assign(tooltip.style, { left: `${left}px`, top: `${top}px` });
}

function hideTooltip() {
  byId("tooltip").hidden = true;
}

// A finger does not hover, so what a tap showed stays until the next touch.
addEventListener("pointerdown", hideTooltip);
