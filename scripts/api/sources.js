// What a package's JavaScript really defines, which is more than its types declare.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const ts = require("typescript");

const MODULES = path.join(__dirname, "../../node_modules");
const parsed = new Map();

function* descendants(node) {
  yield node;
  for (const child of node.getChildren()) yield* descendants(child);
}

function nodesIn(place) {
  if (!parsed.has(place)) {
    const root = path.join(MODULES, place);
    const names = place.endsWith(".js") ? [""] : fs.readdirSync(root, { recursive: true }).sort();
    const files = names.map((name) => path.join(root, name)).filter((file) => file.endsWith(".js"));
    const read = (file) =>
      ts.createSourceFile(file, fs.readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true);
    parsed.set(
      place,
      files.flatMap((file) => [...descendants(read(file))]),
    );
  }
  return parsed.get(place);
}

/** The function that a value is or names, if that can be seen in its file. */
function functionOf(value, nodes) {
  if (!value || ts.isFunctionLike(value)) return value;
  if (!ts.isIdentifier(value)) return undefined;
  return nodes.find(
    (node) =>
      ts.isFunctionDeclaration(node) &&
      node.name.text === value.text &&
      node.getSourceFile() === value.getSourceFile(),
  );
}

function literalMembers(value) {
  if (!value || !ts.isObjectLiteralExpression(value)) return [];
  const named = value.properties.filter((property) => property.name?.text);
  return named.map((each) => [
    each.name.text,
    ts.isMethodDeclaration(each) ? each : each.initializer,
  ]);
}

/** `[name, value]` for each member that one node sets on a matching receiver. */
function settings(node, receiver) {
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
    const { left, right } = node;
    if (receiver.test(left.getText())) return literalMembers(right);
    const isMember = ts.isPropertyAccessExpression(left);
    return isMember && receiver.test(left.expression.getText()) ? [[left.name.text, right]] : [];
  }
  if (!ts.isCallExpression(node) || !receiver.test(node.arguments[0]?.getText() ?? "")) return [];
  const [, second] = node.arguments;
  const callee = node.expression.getText();
  if (callee === "Object.defineProperty") return ts.isStringLiteral(second) ? [[second.text]] : [];
  return ["Object.defineProperties", "Object.assign"].includes(callee)
    ? literalMembers(second)
    : [];
}

function assignedIn(nodes, receiver) {
  const members = nodes.flatMap((node) => settings(node, receiver));
  return members.map(([name, value]) => [name, functionOf(value, nodes)]);
}

function classNamed(place, name) {
  const found = nodesIn(place).find((node) => ts.isClassLike(node) && node.name?.text === name);
  if (!found) throw new Error(`${place} has no class ${name}`);
  return found;
}

function classMembers(place, name) {
  const declared = classNamed(place, name);
  const own = declared.members
    .filter((member) => member.name)
    .filter((member) => !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static))
    .map((member) => [member.name.text, ts.isMethodDeclaration(member) ? member : undefined]);
  return [...assignedIn([...descendants(declared)], /^this$/), ...own];
}

/** Each member that the shape's sources define, with its function if it is one. */
function definedMembers({ classes = [], assigned = [] }) {
  const members = new Map();
  const found = [
    ...classes.flatMap(([place, name]) => classMembers(place, name)),
    ...assigned.flatMap(([place, receiver]) => assignedIn(nodesIn(place), receiver)),
  ];
  for (const [name, definition] of found) members.set(name, members.get(name) ?? definition);
  return members;
}

/** The names that one node emits, or lists for emitting. */
function eventsOf(node) {
  if (ts.isCallExpression(node) && /\.(emit|addChatPattern)$/.test(node.expression.getText())) {
    return node.arguments.slice(0, 1).flatMap((first) => [...descendants(first)]);
  }
  const isList = ts.isVariableDeclaration(node) && /Events$/.test(node.name.getText());
  return isList ? [...descendants(node)] : [];
}

/** What the code in these places emits. Some is emitted by other objects than the bot. */
function emittedEvents(places) {
  const names = places.flatMap(nodesIn).flatMap(eventsOf).filter(ts.isStringLiteral);
  return [...new Set(names.map((name) => name.text))].sort();
}

module.exports = { definedMembers, emittedEvents };
