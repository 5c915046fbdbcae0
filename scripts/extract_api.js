// Writes the description of Mineflayer's API that psn ships: `node scripts/extract_api.js [FILE]`.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const minecraftData = require("minecraft-data");
const ts = require("typescript");
const { GOAL_PARAMETERS, MEMBERS, MODULE_SHAPES, ONLY_DECLARED } = require("./api/corrections");
const { declaredMembers } = require("./api/declared");
const { EMITTERS, GOALS, PLUGINS, SHAPES } = require("./api/shapes");
const { definedMembers, emittedEvents } = require("./api/sources");
const VERSIONS = require("./game/versions");
const { devDependencies } = require("../package.json");

const POINT = { x: "number", y: "number", z: "number" };

function undeclared(implementation) {
  const isAsync =
    implementation && ts.getCombinedModifierFlags(implementation) & ts.ModifierFlags.Async;
  return isAsync ? "(...args: any) => Promise<any>" : "any";
}

function rowKeys(table) {
  if (table === undefined) return [];
  const rows = VERSIONS.map((version) => minecraftData(version)).flatMap(
    (data) => data[table] ?? data,
  );
  return rows.flatMap(Object.keys);
}

/** The members that a shape has beyond, or unlike, those of its bases. */
function ownMembers(name, shape, inherited) {
  const defined = definedMembers(shape);
  const found = Object.fromEntries([
    ...rowKeys(shape.rows).map((key) => [key, "any"]),
    ...[...defined].map(([member, implementation]) => [member, undeclared(implementation)]),
    ...declaredMembers(name, defined),
  ]);
  for (const member of ONLY_DECLARED[name] ?? []) delete found[member];
  const corrected = name === "Point" ? POINT : (MEMBERS[name] ?? {});
  const stray = Object.keys(MEMBERS[name] ?? {}).find(
    (each) => !(each in found || each in inherited),
  );
  if (stray) throw new Error(`${name}.${stray} is corrected, but no package defines it`);
  const fresh = Object.entries(found).filter(([member]) => !Object.hasOwn(inherited, member));
  const members = Object.entries({ ...Object.fromEntries(fresh), ...corrected });
  return Object.fromEntries(members.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function goalClass(name) {
  if (!(name in GOAL_PARAMETERS)) throw new Error(`the constructor of ${name} is not described`);
  return [name, `new (${GOAL_PARAMETERS[name]}) => ${name}`];
}

function describe() {
  const shapes = {};
  for (const [name, shape] of Object.entries(SHAPES)) {
    const bases = shape.bases ?? [];
    const inherited = Object.assign({}, ...bases.map((base) => shapes[base].members));
    shapes[name] = { closed: !shape.open, bases, members: ownMembers(name, shape, inherited) };
  }
  const modules = { ...MODULE_SHAPES, Goals: Object.fromEntries(GOALS.map(goalClass)) };
  for (const [name, members] of Object.entries(modules)) {
    shapes[name] = { closed: true, bases: [], members };
  }
  const packages = ["mineflayer", ...PLUGINS, "vec3", "minecraft-data"];
  const sources = packages.map((name) => `${name} ${devDependencies[name]}`);
  return { format: 1, sources, shapes, events: emittedEvents(EMITTERS) };
}

const file = process.argv[2] ?? path.join(__dirname, "../analyzer/hosts/mineflayer/api.json");
fs.writeFileSync(file, `${JSON.stringify(describe(), null, 1)}\n`);
