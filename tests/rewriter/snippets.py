"""Small skills for the rewriter's tests."""

from textwrap import dedent

from rewriter.proposals import SUBSKILL
from tests.libraries import library_of
from tests.rewriter.oracle import rewrite

DIG = """
    const block = bot.findBlock({{ matching: mcData.blocksByName{key}.id, maxDistance: 16 }});
    if (!block) {{
      throw new Error({complaint});
    }}
    await mineBlock(bot, {name}, {count});
"""


def function(name, *parts, parameters="bot"):
    lines = (line for part in parts for line in dedent(part).strip("\n").split("\n"))
    body = "\n".join(f"  {line}".rstrip() for line in lines)
    return f"async function {name}({parameters}) {{\n{body}\n}}"


def dig(block, count):
    complaint = f'"No {block} is near."'
    return DIG.format(key=f".{block}", name=f'"{block}"', count=count, complaint=complaint)


DIG_ANY = DIG.format(key="[what]", name="what", count="many", complaint="`No ${what} is near.`")


def code_of(library):
    return {skill.name: skill.code for skill in library}


def shared(*bodies, namer=None):
    """The library after one extraction from skills that end in different ways, and the new code."""
    names = ("makeAxe", "cookStew", "buildHut", "fixRoof", "lightFire")
    endings = ("await bot.consume();", "bot.quit();", "await bot.fish(1, 2);", "bot.end();", "a();")
    skills = map(function, names, bodies, endings)
    library = library_of(*skills)
    new, proposals = rewrite(library, [SUBSKILL], namer=namer)
    assert len(proposals) == 1
    return new, proposals[0].added.code
