"""Hypothesis strategies for libraries with planted clones, full of what makes moving code hard."""

from string import Template
from textwrap import dedent, indent

from hypothesis import strategies as st

from analyzer.library import HostSettings, Library, Skill
from rewriter.proposals import BEHAVIORAL, DUPLICATION, PARAMETRIC, SUBSKILL

BLOCKS = ("sand", "dirt", "cobblestone", "oak_log", "coal_ore")
NAMES = ("Alder", "Briar", "Cedar", "Dock")
# Some are the very names that the rewriter would choose for a parameter or a function.
LOCALS = ("held", "blockName", "spot", "found", "label", "block", "itemName", "mineBlockIfShort")

PLAIN = (
    """
    const $a = bot.inventory.count(mcData.itemsByName$key.id);
    if ($a < $n) {
      await mineBlock(bot, $name, $n - $a);
    }""",
    """
    const $a = bot.findBlock({ matching: mcData.blocksByName$key.id, maxDistance: 16 });
    if ($a) {
      await mineBlock(bot, $name, $n);
    }""",
    """
    for (let $a = 0; $a < $n; $a++) {
      await mineBlock(bot, $name, 1);
      bot.chat(`Round $${$a} is over.`);
    }""",
)
JOB = """
    const $a = bot.inventory.count(mcData.itemsByName$key.id);
    if ($a < $n) {
      bot.chat("Off to the pit.");
      await exploreUntil(bot, new Vec3(1, 0, 1), 9, () => bot.findBlock({ matching: $name }));
      await mineBlock(bot, $name, $n - $a);
    }"""
"""One that the rules can name."""
TRAPS = (
    # Locals that flow in and out.
    "total += $n;\nbot.chat(`Now $${total}.`);",
    "const $a = total + $n;\nseen.push($a);",
    "let $a = $n;\n$a += bot.inventory.count(mcData.itemsByName$key.id);\n$use",
    "const $a = bot.inventory.count(mcData.itemsByName$key.id);\nbot.chat('Has ' + $a);\n$use",
    "var $a = $n * 2;\n$use",
    "const { x: $a, z } = bot.entity.position;\nbot.chat(JSON.stringify({ $a, z }));",
    "count = count + $n;\nawait mineBlock(bot, $name, count);",
    # Early exits.
    "if (!bot.findBlock({ matching: mcData.blocksByName$key.id })) {\n  return;\n}",
    "if (bot.inventory.count(mcData.itemsByName.stick.id) > $n) return false;",
    "if (bot.inventory.count(mcData.itemsByName.coal.id) > $n) return total;",
    "const $a = bot.findBlock({ matching: mcData.blocksByName$key.id });\nif (!$a) return;\n$use",
    "if (bot.inventory.count(mcData.itemsByName.coal.id) > 4) $jump;",
    "if (bot.inventory.count(mcData.itemsByName.stick.id) > 4) throw new Error('Too much $words');",
    # Waiting, and not waiting.
    "await craftItem(bot, 'stick', $n);\ntotal++;",
    "const $a = bot.waitForTicks($n).catch(() => {});\nbot.chat('Waiting.');\n$wait",
    "try {\n  await mineBlock(bot, $name, $n);\n  total = 9;\n} catch ($a) {\n  total = -1;\n}",
    # Closures.
    "bot.inventory.items().forEach($a => { total += $a.count; });",
    "later = () => { total += $n; };",
    "later = () => seen.push(total);",
    "later();\nbot.chat(`After that, $${total}.`);",
    "let $a = 0;\nlater = () => { $a += $n; };\n$use",
    "await exploreUntil(bot, new Vec3(1, 0, $sign), 9, () => bot.findBlock({ matching: $name }));",
    # Objects have an identity, and text has its escapes.
    "for (const $a of [1, 2]) {\n  const list = [$n];\n  list.push($a);\n  seen.push(list);\n}",
    "seen.push({ $name: $n });",
    "bot.chat('Took $n $words, `so` $${far} \\\\ é.');",
    "bot.chat('$Words was dug.');",
    "bot.chat(`First line\n    and $words`);",
    "bot.chat(typeof arguments[1]);",
    "// Only $words is like this\nbot.chat('Looking for $words.'); // and $n of it",
    "const $a = $n;\nbot.chat('Between.');\nawait mineBlock(bot, $name, $a);",
    "function $a(more) {\n  return bot.inventory.items().length * more + count;\n}\n$call",
    "const $a = more => {\n  total += more;\n  return bot.inventory.items().length;\n};\n$call",
)
SETTINGS = (
    "$clone",
    "$clone",
    "for (const round of [1, 2]) {\n$clone\n  total += round;\n}",
    "try {\n$clone\n} catch (error) {\n  bot.chat(`Stopped at $${total}.`);\n}",
    "if (count > 1) {\n$clone\n}",
    "await (async () => {\n$clone\n})();",
)
OPENING = "let total = count;\nconst seen = [];\nlet later = () => {};"
CLOSING = "later();\nreturn [total, seen, count, '$skill'];"


@st.composite
def instance(draw, pieces, name=None, amount=None, jump="return"):
    """The pieces with one member's values, local names and spelling."""
    block = name or draw(st.sampled_from(BLOCKS))
    is_variable, quote = block not in BLOCKS, draw(st.sampled_from("'\""))
    literal = block if is_variable else f"{quote}{block}{quote}"
    values = {
        "name": literal,
        "key": f"[{literal}]" if is_variable or draw(st.booleans()) else f".{block}",
        "words": block.replace("_", " "),
        "Words": block.replace("_", " ").capitalize(),
        "n": amount or draw(st.integers(1, 4)),
        "sign": draw(st.sampled_from((-1, 1))),
        "jump": jump,
    }
    code, afterwards = [], []
    for place, (piece, local) in enumerate(
        zip(pieces, draw(st.permutations(LOCALS)), strict=False)
    ):
        if "$use" in piece and draw(st.booleans()):
            afterwards.append(f"later();\nseen.push({local}, {place});")
        if "$wait" in piece:
            afterwards.append(f"bot.chat(typeof {local});\nawait {local};")
        call = f"seen.push({local}({values['n']}));"
        text = Template(dedent(piece).strip()).substitute(
            values, a=local, use="", wait="", call=call
        )
        code.append(text.strip())
    return "\n".join([*code, *afterwards])


def skill(name, body, parameters="bot", **statistics):
    code = f"async function {name}({parameters}) {{\n{indent(body, '  ')}\n}}"
    return Skill(name, code, **statistics)


def library(skills, host):
    return Library.of(skills, HostSettings(host))


hosts = st.sampled_from(("voyager", "psn"))


@st.composite
def with_traps(draw):
    pieces = draw(st.lists(st.sampled_from(PLAIN + TRAPS), min_size=2, max_size=5, unique=True))
    skills = []
    for name in NAMES[: draw(st.integers(2, 4))]:
        setting = draw(st.sampled_from(SETTINGS))
        clone = draw(instance(pieces, jump="continue" if setting.startswith("for") else "return"))
        clone = clone if setting == "$clone" else indent(clone, "  ")
        body = "\n".join([OPENING, setting, *[CLOSING] * draw(st.booleans())])
        body = Template(body).substitute(clone=clone, skill=name)
        skills.append(skill(f"gather{name}", body, "bot, count = 1"))
    return library(skills, draw(hosts))


@st.composite
def of_kind(draw, kind):
    """A library in which this kind of refactor is there to be found."""
    pieces = draw(st.lists(st.sampled_from(PLAIN), min_size=2, max_size=3, unique=True))
    blocks = draw(st.permutations(BLOCKS))[:3]
    if kind == SUBSKILL:
        pieces, blocks = [JOB], draw(st.permutations(BLOCKS[:4]))[:3]
    if kind == DUPLICATION:
        blocks = blocks[:1] * 2
    bodies = [draw(instance(pieces, block, amount=2)) for block in blocks]
    if kind in (BEHAVIORAL, SUBSKILL):
        endings = ("bot.chat('Done.');", "await bot.waitForTicks(1);", "return bot.health;")
        bodies = [f"{body}\n{ending}" for body, ending in zip(bodies, endings, strict=True)]
    skills = [skill(f"gather{name}", body) for name, body in zip(NAMES, bodies, strict=False)]
    if kind in (PARAMETRIC, BEHAVIORAL):
        skills.append(skill("gatherAny", draw(instance(pieces, "what", "many")), "bot, what, many"))
    return library(skills, draw(hosts))
