"""Random skills, each with a refactor that is made without any check of whether it is safe.

So some are wrong by themselves, in the ways that careless refactors are. Half get a slip on top.
"""

import re
from random import Random

LITERALS = ["0", "1", "2", "3", '"stick"', '"coal"', '""', "null", "undefined", "true", "false"]
READS = [
    "bot.health",
    "bot.entity.position",
    "bot.entity.position.x",
    "bot.inventory.count(mcData.itemsByName.stick.id)",
    "bot.inventory.count(mcData.itemsByName.coal.id)",
    "bot.findBlock({ matching: 1 })",
    "new Vec3(1, 0, 1)",
    'new (require("vec3").Vec3)(1, 0, 1)',
]
OPERATORS = ["+", "+", "-", "*", "/", "<", "<=", ">=", "===", "!==", "==", "&&", "||", "??"]
# `E` is an expression, `V` a variable, `N` a new one, `M` one for the blocks, and `B` a block.
EXPRESSIONS = [
    *("(E O E)", "(E O E)", "(E O E)", "(!E)", "(-E)", "(E ? E : E)", "`a ${E} b`", "`${E}${E}`"),
    *("V.n", "V?.n", "V?.n.m", "V.length", "({ n: E })", "({ n: E, m: E }).m", "[E, E]", "[E][0]"),
    *("(typeof V)", "(V = E)", "(V++)", "(V ||= E)", "(E, E)", "((M) => E)(E)", "({ ...V, m: E })"),
    *("mcData.itemsByName[E]", "bot.inventory.count(E)", "[...[E], E]", "[1, 2].map((M) => E)"),
    *('"a_b".replaceAll("_", "coal")', '"stick"[0].toUpperCase()', "(await mineBlock(bot, E))"),
]
STATEMENTS = [
    *("bot.chat(E);", "bot.chat(E, E);", "await mineBlock(bot, E);", "await craftItem(bot, E, E);"),
    *("const N = E;", "const N = E;", "const N = E;", "let N = E;", "let N = E;", "var N = E;"),
    *("const { n: N = E } = E;", "const [N] = [E, E];", "let N;", "const N = R;", "const N = R;"),
    *("V = E;", "V += E;", "V.n = E;", "bot.chat(V);", "if (E) return;", "if (!V) return;"),
    *("if (E) return E;", 'if (E) throw new Error("no");', "setTimeout(() => bot.chat(E));"),
    *("setTimeout(() => { V = E; });", "const N = () => E; bot.chat(N());"),
    *("function N(M) { return E; } bot.chat(N(E));", "bot.chat(N); let N = E;"),
]
RISKY = ["mineBlock(bot, E);", "return mineBlock(bot, E);", "bot.chat(arguments.length);"]
BLOCKS = [
    *("if (E) B", "if (E) B", "if (E) B else B", "try B catch (M) B", "try B finally B", "B"),
    *(
        "try B catch { bot.chat(V); } finally B",
        "for (const M of [E, E]) B",
        "for (const M in E) B",
    ),
    *(
        "for (let i=0;i<2;i++) { B if (E) continue; setTimeout(() => bot.chat(i)); }",
        "do B while(0);",
    ),
    *("for (const M of [1, 2]) { try { if (E) break; B } finally { bot.chat(M); } }",),
    *("switch (E) { case 1: B case E: B break; default: B }", "out: { B if (E) break out; B }"),
]
SLIPS = [
    *(
        (r"\bawait ", ""),
        (r"\bawait ", ""),
        (" < ", " <= "),
        (" === ", " == "),
        (r" \?\? ", " || "),
    ),
    *((" && ", " || "), (r"\(!", "("), (r"\?\.", "."), (r"\blet v", "var v"), ("finally", "catch")),
    *((r"\breturn\b", ""), ("return false", "return true"), ("break;", ""), ('"stick"', '"coal"')),
    *(
        ("null", "undefined"),
        (r"\b1\b", "2"),
        (r"\b1\b", '"1"'),
        (r"\bp0\b", "p1"),
        (r"\ba\b", "b"),
    ),
    *((r"\bv1\b", "v2"), (r" \+ ", " - "), ("let i", "var i"), ("async ", ""), (r"\b0\b,", "-0,")),
]
_HOLE = re.compile(r"\b[EVNMBOR]\b")
_LITERAL = re.compile(r'(?<=[ (])("stick"|"coal"|[0-3]|null|new Vec3\(1, 0, 1\))(?=[,;)])')


class Writer:
    def __init__(self, chance):
        self.chance, self.names = chance, 0

    def block(self, scope, depth, most=3):
        """Its statements. What they declare is added to the scope."""
        return [self.statement(scope, depth) for _ in range(self.chance.randint(1, most))]

    def statement(self, scope, depth):
        roll = self.chance.random()
        forms = RISKY if roll < 0.04 else BLOCKS if roll < 0.3 and depth else STATEMENTS
        return self.fill(self.chance.choice(forms), scope, depth)

    def expression(self, scope, depth):
        if depth < 0 or self.chance.random() < 0.6:
            return self.chance.choice(self.chance.choice([LITERALS, scope, scope, READS]))
        return self.fill(self.chance.choice(EXPRESSIONS), scope, depth)

    def fill(self, form, scope, depth):
        self.names += 1
        name, inner = f"v{self.names}", f"w{self.names}"
        seen = [*scope, inner] if "(M)" in form.split("E")[0] and "try" not in form else scope

        def part(hole):
            match hole[0]:
                case "E":
                    return self.expression(seen, depth - 1)
                case "B":
                    return "{ " + " ".join(self.block([*seen], depth - 1, 2)) + " }"
                case "N" | "M":
                    return name if hole[0] == "N" else inner
            return self.chance.choice({"V": scope, "O": OPERATORS, "R": READS}[hole[0]])

        text = _HOLE.sub(part, form)
        if "N" in _HOLE.findall(form) and "N(" not in form:
            scope.append(name)
        return text


def pair(seed):
    """The old version, the new one, and whether a slip was planted."""
    chance = Random(seed)
    writer, scope = Writer(chance), ["a", "b"]
    before = writer.block(scope, 1, 2)
    known = [*scope]
    middle = writer.block(scope, 2)
    after = writer.block([*scope], 1, 2)
    frame = chance.choice(
        ["%s"] * 3
        + ["try { %s } catch (e) { bot.chat(e); }", "try { %s } finally { bot.chat(a); }"]
        + ["for (const turn of [1, 2]) { %s }"]
    )
    head = f"async function main(bot, a, {chance.choice(['b', 'b = 2', 'b = a'])})"

    def skill(*statements):
        return f"{head} {{ {frame % ' '.join(statements)} }}"

    if chance.random() < 0.8:
        used = [name for name in scope[len(known) :] if name in re.findall(r"\w+", " ".join(after))]
        helper, call = _extracted(chance, " ".join(middle), known, used)
        new = f"{helper}\n{skill(*before, call, *after)}"
    else:
        new = skill(*_rearranged(chance, [*before, *middle, *after]))
    planted = chance.random() < 0.5
    return skill(*before, *middle, *after), _with_slip(chance, new) if planted else new, planted


def _extracted(chance, body, known, used):
    given = {name: name for name in known if re.search(rf"\b{name}\b", body)}

    def lift(literal):
        if chance.random() < 0.5:
            return literal[0]
        given[name := f"p{len(given)}"] = literal[0]
        return name

    body = _LITERAL.sub(lift, body)
    listed = ", ".join(name + " = 1" * (chance.random() < 0.1) for name in given)
    passed = ", ".join(given.values())
    if chance.random() < 0.3:
        listed, passed = f"{{ {listed} }}", "{ " + ", ".join(map(": ".join, given.items())) + " }"
    waits = "await" in body or chance.random() < 0.3
    call = f"({'await ' * waits}helper(bot, {passed}))"
    if used:
        names = ", ".join(used)
        body += f" return {{ {names} }};"
        call = f"const got = {call}; if (!got) return; let {{ {names} }} = got;"
    elif "return" in body:
        body = body.replace("return;", "return false;") + " return true;"
        call = f"if (!{call}) return;"
    else:
        call += ";"
    form = chance.choice(
        ["%sfunction helper(bot, %s) { %s }", "const helper = %s(bot, %s) => { %s };"]
    )
    return form % ("async " * waits, listed, body), call


def _rearranged(chance, statements):
    """Swaps two neighbours, or works a read out ahead of its use."""
    place = chance.randrange(len(statements) - 1)
    reads = [read for read in READS if f"{read})" in statements[place + 1]]
    if reads and chance.random() < 0.7:
        statements[place + 1] = statements[place + 1].replace(f"{reads[0]})", "early)")
        statements.insert(place + chance.randrange(2), f"const early = {reads[0]};")
    else:
        statements[place : place + 2] = statements[place + 1], statements[place]
    return statements


def _with_slip(chance, code):
    places = [(found, new) for old, new in SLIPS for found in re.finditer(old, code)]
    found, new = chance.choice(places)
    return code[: found.start()] + new + code[found.end() :]
