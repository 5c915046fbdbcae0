/* exported codeBlock, diffBlock, skillLink, withCode */
/* global html */
"use strict";

function skillLink(name) {
  return html("button", { class: "link", "data-skill": name }, name);
}

/** A message, with what stands between backticks set as code. */
function withCode(message) {
  return message.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));
}

function codePiece([style, text]) {
  if (style === "link") return skillLink(text);
  return style ? html("span", { class: style }, text) : text;
}

/** Each finding marks its line, and stands under it. */
function codeBlock(lines, findings) {
  const remark = ({ severity, message }) => html("p", { class: `remark ${severity}` }, withCode(message));
  const rows = lines.flatMap((pieces, index) => {
    const own = findings.filter((each) => each.line === index + 1);
    const marks = { "data-number": index + 1, class: own[0]?.severity ?? "" };
    return [html("div", marks, html("span", {}, pieces.map(codePiece))), ...own.map(remark)];
  });
  return html("pre", { class: "code" }, rows);
}

function diffBlock(lines) {
  const kinds = { "+": "added", "-": "removed", "@": "hunk" };
  const kind = (line) => (/^(--- |\+\+\+ )/.test(line) ? "file" : (kinds[line[0]] ?? ""));
  const rows = lines.map((line) => html("div", { class: kind(line) }, line || " "));
  return html("pre", { class: "diff" }, rows);
}
