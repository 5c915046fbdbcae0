"use strict";
// The layers of vanilla's default superflat world, from y = -64.

const { Vec3 } = require("vec3");

const LAYERS = ["bedrock", "dirt", "dirt", "grass_block"];

module.exports = ({ registry }) => {
  const Chunk = require("prismarine-chunk")(registry);
  return () => {
    const chunk = new Chunk();
    LAYERS.forEach((name, layer) => {
      const state = registry.blocksByName[name].defaultState;
      for (let cell = 0; cell < 256; cell++) {
        chunk.setBlockStateId(new Vec3(cell % 16, layer - 64, cell >> 4), state);
      }
    });
    return chunk;
  };
};
