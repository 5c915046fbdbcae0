"use strict";
// The members of what `require("minecraft-data")(version)` gives.

const numbers = (version) => String(version).split(".").map(Number);

function compareVersions(left, right) {
  const [ours, theirs] = [numbers(left), numbers(right)];
  const gaps = [0, 1, 2].map((place) => (ours[place] ?? 0) - (theirs[place] ?? 0));
  return gaps.find((gap) => gap !== 0) ?? 0;
}

function mcDataMembers({ data, tables, families }) {
  const order = (version) => compareVersions(data.version.minecraftVersion, version);
  const lazy = { type: () => "pc", version: () => ({ ...data.version }) };
  for (const [name, table] of Object.entries(tables)) lazy[name] = () => table;
  // A copy for each run, as skills sort these in place.
  for (const family of families) lazy[`${family}Array`] = () => data[family].slice();
  const methods = {
    isNewerOrEqualTo: (_, version) => order(version) >= 0,
    isOlderThan: (_, version) => order(version) < 0,
  };
  return { lazy, methods };
}

module.exports = { mcDataMembers };
