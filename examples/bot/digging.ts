import type { Bot } from "mineflayer";
import { goals } from "mineflayer-pathfinder";

export async function digSand(bot: Bot, count: number): Promise<number> {
  for (let dug = 0; dug < count; dug++) {
    const sand = bot.findBlock({ matching: (block) => block.name === "sand", maxDistance: 16 });
    if (!sand) return dug;
    const { x, y, z } = sand.position;
    await bot.pathfinder.goto(new goals.GoalNear(x, y, z, 2));
    await bot.dig(sand);
  }
  return count;
}
