"""Where a new function goes, by how the host loads the library."""

from dataclasses import replace

from analyzer.library import HostSettings
from tests.libraries import library_of
from tests.rewriter.oracle import rewrite
from tests.rewriter.snippets import dig, function


def digs_sand(**options):
    skills = (function(f"dig{n}", dig("sand", 2), f"bot.a{n}();") for n in range(3))
    return replace(library_of(*skills), **options)


def test_where_keys_are_fixed_a_new_function_needs_a_shared_file():
    (listed,) = rewrite(digs_sand(fixed_keys=True))[1]
    assert "--shared-file" in listed.obstacle
    (placed,) = rewrite(digs_sand(fixed_keys=True), has_shared_file=True)[1]
    assert (placed.obstacle, placed.home) == ("", "")


def test_where_keys_are_fixed_no_skill_comes_to_need_the_helper_of_another():
    owner = (
        f"{function('getSand', dig('sand', 2))}\n\n{function('makeGlass', 'await getSand(bot);')}"
    )
    library = library_of(owner, function("fillPit", dig("sand", 2), "bot.quit();"))
    assert "await getSand(bot)" in rewrite(library)[0]["fillPit"].code
    assert "getSand" not in rewrite(replace(library, fixed_keys=True))[0]["fillPit"].code


def test_files_that_are_loaded_apart_share_only_within_one():
    apart = HostSettings(linking="separate")
    (listed,) = rewrite(digs_sand(host=apart))[1]
    assert "--linking" in listed.obstacle

    script = "\n\n".join(skill.code for skill in digs_sand())
    new, (proposal,) = rewrite(replace(library_of(dig2=script), host=apart))
    assert (proposal.obstacle, list(new.skills)) == ("", ["dig2"])
    assert new["dig2"].code.startswith("// Mine 2 blocks of sand.\nasync function mineSand(bot) {")
