"use strict";
// The settings of mineflayer-pathfinder. `canDig`, `allow1by1towers`, `blocksCantBreak` and
// `scafoldingBlocks` decide where the bot can go; the rest only price routes, which are not planned.

function movementsClass(catalog) {
  const { blocksByName, itemsByName } = catalog.tables;
  const ids = (...names) => names.map((name) => blocksByName[name].id);
  const unbreakable = catalog.data.blocks.filter((row) => !row.diggable).map((row) => row.id);
  const blockSets = Object.entries({
    blocksCantBreak: [...ids("chest"), ...unbreakable],
    blocksToAvoid: ids("fire", "cobweb", "lava"),
    liquids: ids("water", "lava"),
    gravityBlocks: ids("sand", "gravel"),
    climbables: ids("ladder"),
    replaceables: ids("air", "cave_air", "void_air", "water", "lava"),
    entitiesToAvoid: [],
  });

  return class Movements {
    constructor(bot) {
      if (bot.registry === undefined) {
        throw new TypeError("Cannot read properties of undefined (reading 'blocksByName')");
      }
      Object.assign(this, {
        canDig: true, canOpenDoors: false, allow1by1towers: true, allowFreeMotion: false,
        allowParkour: true, allowSprinting: true, allowEntityDetection: true,
        dontCreateFlow: true, dontMineUnderFallingBlock: true, infiniteLiquidDropdownDistance: true,
        digCost: 1, placeCost: 1, liquidCost: 1, entityCost: 1, maxDropDown: 4,
        exclusionAreasStep: [], exclusionAreasBreak: [], exclusionAreasPlace: [],
        scafoldingBlocks: [itemsByName.dirt.id, itemsByName.cobblestone.id],
      });
      for (const [name, members] of blockSets) this[name] = new Set(members);
    }

    safeToBreak(block) { return this.canDig && !this.blocksCantBreak.has(block.type); }
  };
}

module.exports = { movementsClass };
