// Writes the game data that psn ships: `node scripts/extract_game.js [FOLDER]`.
// The rows come from PrismarineJS's minecraft-data (MIT); the tables in game/ are ours.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const zlib = require("node:zlib");
const minecraftData = require("minecraft-data");
const { version: sourceVersion } = require("minecraft-data/package.json");
const { fuels, smelting } = require("./game/furnace");
const { blockDrops, mobLoot } = require("./game/loot");
const VERSIONS = require("./game/versions");

function withoutMetadata(entity) {
  return Object.fromEntries(Object.entries(entity).filter(([key]) => key !== "metadataKeys"));
}

function extract(version) {
  const data = minecraftData(version);
  return {
    format: 1,
    source: `minecraft-data ${sourceVersion} by PrismarineJS (MIT)`,
    version: { ...data.version, minecraftVersion: version },
    items: data.itemsArray,
    blocks: data.blocksArray,
    entities: data.entitiesArray.map(withoutMetadata),
    foods: data.foodsArray,
    biomes: data.biomesArray,
    enchantments: data.enchantmentsArray,
    effects: data.effectsArray,
    materials: data.materials,
    recipes: data.recipes,
    blockDrops: blockDrops(data),
    smelting: smelting(data),
    fuels: fuels(data),
    mobLoot: mobLoot(data),
  };
}

const folder = process.argv[2] ?? path.join(__dirname, "../analyzer/game/extracts");
for (const version of VERSIONS) {
  const packed = zlib.gzipSync(JSON.stringify(extract(version)), { level: 9 });
  fs.writeFileSync(path.join(folder, `${version}.json.gz`), packed);
}
