import json
from pathlib import Path

import psn_tools
from analyzer.fixes import apply_fixes
from psn_tools.tools.linting import fixing

HASTY = 'async function dig(bot) {\n  mineBlock(bot, "dirt", 1); // keep\n  bot.chat("done");\n}'
MENDED = HASTY.replace("  mineBlock", "  await mineBlock")


def codes(lib):
    return {skill.name: skill.code for skill in psn_tools.load(lib)}


def test_fix_repairs_and_undo_takes_it_back(psn, save):
    lib = save("skills.json", dig=HASTY)
    before = Path(lib).read_bytes()
    assert "--fix can repair 1." in psn("lint", lib).stdout
    result = psn("lint", lib, "--fix", "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["findings"]) == (0, [])
    assert "Repaired 1 finding." in result.stderr
    assert codes(lib) == {"dig": MENDED}
    assert psn("undo", lib).exit_code == 0
    assert Path(lib).read_bytes() == before


def test_diff_writes_nothing(psn, save, tmp_path):
    lib = save("lib", dig=HASTY)
    result = psn("lint", lib, "--diff", "--fix")
    assert result.exit_code == 1
    assert '\n+  await mineBlock(bot, "dirt", 1); // keep\n' in result.stdout
    assert [path.name for path in tmp_path.rglob("*")] == ["lib", "dig.js"]
    assert codes(lib) == {"dig": HASTY}


def test_what_is_not_reported_is_not_fixed(psn, save):
    kept = HASTY.replace("// keep", "// psn-ignore: unawaited-action")
    lib = save("lib", dig=kept)
    assert psn("lint", lib, "--fix").exit_code == 0
    assert codes(lib) == {"dig": kept}
    save(lib, dig=HASTY)
    assert psn("lint", lib, "--diff", "--ignore", "unawaited-action").exit_code == 0


def test_a_skill_is_fixed_although_another_of_its_defects_remains(psn, save):
    rest = '\n  await killMob(bot, "unicorn");\n}'
    lib = save("lib", dig=HASTY.replace("\n}", rest))
    assert psn("lint", lib, "--fix").exit_code == 1
    assert codes(lib) == {"dig": MENDED.replace("\n}", rest)}


def test_a_fix_that_uncovers_another_is_followed_by_it(psn, save):
    lib = save("lib", dig=HASTY.replace("mineBlock(bot, ", "bot.mineBlock("))
    assert psn("lint", lib, "--fix").exit_code == 0
    assert codes(lib) == {"dig": MENDED}


def test_the_gate_stops_a_bad_fix_and_lets_the_others_through(psn, save, monkeypatch):
    def spoil_dirt(code, findings):
        return apply_fixes(code, findings).replace('"dirt"', '"cheese"')

    monkeypatch.setattr(fixing, "apply_fixes", spoil_dirt)
    sift = HASTY.replace("dig", "sift").replace("dirt", "sand")
    lib = save("lib", dig=HASTY, sift=sift)
    result = psn("lint", lib, "--fix")
    assert "The gate refused the fixes to dig:" in result.stderr
    assert codes(lib) == {"dig": HASTY, "sift": sift.replace("  mine", "  await mine")}
