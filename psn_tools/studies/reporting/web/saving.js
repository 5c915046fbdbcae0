/* exported saveSvg */
/* global data, html, svg, INK, FONT */
"use strict";
// Saved drawings keep to the part of SVG 1.1 that slide programs and plain renderers understand.

const MARGIN = 16;
const TITLE_HEIGHT = 44;
const NOTE = { size: 12, leading: 16 };

/** SVG does not wrap text. */
function wrapped(text, columns) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length && lines.at(-1).length + word.length < columns) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

function copyOf(drawing) {
  const copy = drawing.cloneNode(true);
  for (const hidden of copy.querySelectorAll('[display="none"]')) hidden.remove();
  return [...copy.children];
}

/**
 * Saves a drawing under its title, with a caption and where its figures come from.
 * `key` is a legend to put below it: a group and its height.
 */
function saveSvg(drawing, title, caption, key = { group: null, height: 0 }) {
  const box = drawing.getBoundingClientRect();
  const width = Math.ceil(box.width) + 2 * MARGIN;
  const below = TITLE_HEIGHT + Math.ceil(box.height);
  const texts = [caption, data.source, data.caveat].filter(Boolean);
  const notes = texts.flatMap((text) => wrapped(text, box.width / (0.6 * NOTE.size)));
  const height = below + key.height + NOTE.leading * notes.length + MARGIN;
  const moved = (y, content) => svg("g", { transform: `translate(${MARGIN} ${y})` }, content);
  const blank = (y, rows) => svg("rect", { y, width, height: rows, fill: "white" });
  const note = (line, i) => svg("text", { y: NOTE.leading * (i + 1), "font-size": NOTE.size, fill: INK.muted }, line);
  const file = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT },
    blank(0, height),
    moved(TITLE_HEIGHT, copyOf(drawing)),
    // A network that is zoomed in reaches past its frame.
    [blank(0, TITLE_HEIGHT), blank(below, height - below)],
    moved(30, svg("text", { "font-size": 18, "font-weight": "bold", fill: INK.text }, title)),
    moved(below, key.group),
    moved(below + key.height, notes.map(note)),
  );
  const text = new XMLSerializer().serializeToString(file);
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  html("a", { href, download: `${title.toLowerCase().replace(/\W+/g, "-")}.svg` }).click();
  URL.revokeObjectURL(href);
}
