// As much of a Mineflayer bot as the gate's client looks at. It stands on grass.
import { Vec3 } from "vec3";

export function stillBot(items) {
  return {
    entity: { position: new Vec3(0.5, 64, 0.5) },
    entities: { 7: { name: "cow", position: new Vec3(9, 64, 0) } },
    health: 20,
    food: 20,
    time: { timeOfDay: 2000 },
    registry: { biomes: { 1: { name: "plains" } } },
    inventory: { slots: [], items: () => Object.entries(items).map(([name, count]) => ({ name, count })) },
    blockAt: ({ y }) => ({ name: y < 64 ? "grass_block" : "air", biome: { id: 1 } }),
  };
}
