"""The same JavaScript, run in the sandbox and in Node with the real npm packages."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.sandbox.playing import result_of

INVENTORY = {"oak_log": 2, "birch_planks": 7, "oak_planks": 3, "stick": 70, "cobblestone": 8}
INVENTORY |= {"iron_ingot": 5, "coal": 1, "string": 3, "iron_pickaxe": 1, "wheat": 9}
BLOCKS = [
    *("stone", "dirt", "oak_log", "iron_ore", "deepslate_diamond_ore", "obsidian", "oak_leaves"),
    *("cobweb", "torch", "crafting_table", "furnace", "sand", "white_wool", "melon"),
]
# A trace keeps only so much of a result, so long ones are folded into a number for each item.
FOLD = """
    const fold = (value) => {
      const text = JSON.stringify(value);
      let hash = 0;
      for (let n = 0; n < text.length; n++) hash = (hash * 31 + text.charCodeAt(n)) | 0;
      return hash;
    };
    const shape = (r) => [r.result, r.inShape, r.outShape, r.ingredients, r.delta]
      .map((part) => part && [part].flat(2).map(({id, count}) => [id, count]))
      .concat(r.requiresTable, r.inShape?.map((row) => row.length));
"""
BODIES = {
    "vec3 methods": """
        const points = [[0, 0, 0], [1.5, -2.25, 3], [-0.5, 64.5, -17.75], [3, 4, 12]];
        const calls = {
          none: `abs clone floor floored norm normalize round rounded toArray toString unit volume
            isZero xz xy yz xzy`,
          vector: `add cross distanceSquared distanceTo divide dot equals innerProduct max min minus
            manhattanDistanceTo modulus multiply plus subtract update xyDistanceTo xzDistanceTo
            yzDistanceTo`,
          scalar: "scale scaled at",
          three: "offset set translate",
        };
        const found = {};
        for (const [kind, all] of Object.entries(calls)) for (const name of all.match(/\\w+/g)) {
          found[name] = points.flatMap((one) => points.map((other) => {
            const self = new Vec3(...one);
            const args = {none: [], vector: [new Vec3(...other)], scalar: [other[0]], three: other};
            const result = self[name](...args[kind]);
            return `${result} ${self} ${result === self}`;
          })).join("; ");
        }
        return found;""",
    "vec3 members": "return Object.getOwnPropertyNames(Vec3.prototype).sort()",
    "vec3 parsing": """
        const v = require("vec3");
        const inputs = [[], [1, 2, 3], ["1", "2.5", "3"],
          [[4, 5, 6]], [{x: 7, y: 8, z: 9}], ["(1, -2, 3.5)"]];
        return [v.Vec3 === Vec3, ...inputs.map((args) => String(v(...args)))];""",
    "recipesAll": FOLD
    + """
        return mcData.itemsArray.map(({id}) =>
          fold([null, true].map((table) => bot.recipesAll(id, null, table).map(shape))));""",
    "recipesFor": FOLD
    + """
        const wants = [[1, null], [1, true], [5, true], [null, true]];
        return mcData.itemsArray.map(({id}) =>
          fold(wants.map((want) => bot.recipesFor(id, null, ...want).map(shape))));""",
    "inventory": """
        const {inventory} = bot, {stick, diamond} = mcData.itemsByName;
        const show = (item) => item ? [item.name, item.count, item.slot, item.stackSize] : null;
        return [
          inventory.items().map(show), inventory.emptySlotCount(),
          inventory.firstEmptyInventorySlot(),
          ...[stick.id, diamond.id, "stick", undefined].map((key) =>
            [inventory.count(key), show(inventory.findInventoryItem(key))]),
          ["head", "feet", "off-hand"].map((place) => bot.getEquipmentDestSlot(place)),
        ];""",
    "digging": f"""
        const tools = ["wooden_pickaxe", "stone_pickaxe", "diamond_pickaxe",
          "golden_axe", "iron_shovel", "shears"];
        const types = [null, ...tools.map((name) => mcData.itemsByName[name].id)];
        return {json.dumps(BLOCKS)}.map(blockNamed).map((block) => [
          block.name, block.boundingBox, block.hardness, block.stateId,
          ...types.map((type) => Boolean(block.canHarvest(type))),
          ...types.map((type) => block.digTime(type, false, false, false)),
        ]);""",
    "goals": """
        const all = [
          new GoalBlock(1.5, 64, -2), new GoalNear(0, 65, 0, 2), new GoalXZ(1, -2), new GoalY(65),
          new GoalNearXZ(0, 0, 1.5), new GoalGetToBlock(1, 64, 0), new GoalInvert(new GoalY(64)),
          new GoalCompositeAny([new GoalY(63), new GoalXZ(0, 0)]),
          new GoalCompositeAll([new GoalY(64), new GoalNearXZ(0, 0, 2)]),
        ];
        const span = [-2, -1, 0, 1, 2];
        const cells = span.flatMap((x) =>
          span.flatMap((y) => span.map((z) => new Vec3(x, 64 + y, z))));
        return all.map((goal) => cells.map((cell) => Number(goal.isEnd(cell))).join(""));""",
}
BLOCK_NAMED = "const blockNamed = (name) => find(name);"
HOSTS = {"voyager": "1.19", "psn": "1.19.4"}


@pytest.fixture(scope="module", params=HOSTS)
def real(request, sandbox):
    stacks = "return bot.inventory.items().map(({name, count, slot}) => ({name, count, slot}))"
    inventory = result_of(sandbox, stacks, request.param, inventory=INVENTORY)
    job = json.dumps({"version": HOSTS[request.param], "inventory": inventory, "bodies": BODIES})
    script = Path(__file__).with_name("real_packages.js")
    done = subprocess.run(["node", script], input=job, text=True, capture_output=True, check=True)
    return request.param, json.loads(done.stdout)


@pytest.mark.parametrize("name", BODIES)
def test_the_sandbox_gives_what_the_real_packages_give(sandbox, real, name):
    host, expected = real
    world = {"inventory": INVENTORY, "nearby": dict.fromkeys(BLOCKS, 1)}

    assert result_of(sandbox, BLOCK_NAMED + BODIES[name], host, **world) == expected[name]
