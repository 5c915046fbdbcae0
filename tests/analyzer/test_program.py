from hypothesis import given
from hypothesis import strategies as st

from analyzer.graph import call_graph, r_struct
from analyzer.library import ChangeSet, HostSettings, Library, Skill
from analyzer.program import HostGlobal, Program
from tests.libraries import program_of

WITH_HELPER = "function tally(bot) { return 1; }\nasync function owner(bot) { tally(bot); }"
USER = "async function user(bot) { tally(bot); }"


def test_voyager_shares_top_level_helpers_and_psn_does_not():
    assert program_of(WITH_HELPER, USER).callees("user") == ("owner",)
    assert program_of(WITH_HELPER, USER, host="psn").lookup("tally") is None


def test_the_last_declaration_wins_even_inside_the_first_entry():
    later = "function tally() {}\nasync function later(bot) {}"
    assert program_of(WITH_HELPER, later).callees("owner") == ("later",)
    assert program_of(WITH_HELPER, later, host="psn").callees("owner") == ()


def test_a_primitive_wins_over_an_entry():
    assert program_of("async function mineBlock(bot) {}").lookup("mineBlock") == HostGlobal(
        "mineBlock"
    )


def test_the_main_function_is_named_like_the_key_else_the_last_async_one():
    code = "async function a() {}\nconst b = async () => {};\nfunction c() {}"
    program = program_of(a=code, other=code, host="psn")
    assert [entry.main_name for entry in program.entries.values()] == ["a", "b"]


def test_edges_follow_bindings_and_functions_passed_as_values():
    program = program_of(
        "async function leaf(bot) { await mineBlock(bot, 'dirt'); await leaf(bot); }",
        "async function passes(bot) { await Promise.all([bot].map(leaf)); }",
        "async function calls(bot) { await leaf(bot); }",
        "async function shadows(bot, leaf) { await leaf(bot); bot.calls(); 'passes()'; }",
    )
    assert list(call_graph(program).edges) == [("passes", "leaf"), ("calls", "leaf")]
    assert program.primitives("leaf") == ("mineBlock",)
    assert r_struct(program) == 0.25


def test_a_broken_entry_still_has_callers():
    program = program_of("async function user(bot) { await cut(bot); }", cut="async function cut(")
    assert program.callers("cut") == ("user",)


def test_helper_files_declare_names_and_may_need_skills():
    host = HostSettings(helpers=(Skill("extra", "function extra(bot) { return b(bot); }"),))
    program = program_of("function a() { extra(); }", "function b() {}", host=host)
    assert program.callees("a") == ()
    assert program.dependencies(["a"]) == ("a", "b")


NAMES = st.sampled_from("abcde")
SKILLS = st.builds(
    lambda key, name, callee: Skill(key, f"async function {name}() {{ {callee}(); }}"),
    *[NAMES] * 3,
)


@given(
    st.lists(SKILLS),
    st.lists(SKILLS, max_size=3),
    st.lists(NAMES, max_size=2),
    st.sampled_from(["voyager", "psn"]),
)
def test_an_updated_program_is_the_same_as_a_fresh_one(skills, put, remove, host):
    changes = ChangeSet(tuple(put), tuple(remove))
    updated = Program(Library.of(skills, HostSettings(host))).updated(changes)
    fresh = Program(updated.library)

    def facts(program):
        return [
            (name, program.callees(name), program.callers(name), program.dependents([name]))
            for name in program.entries
        ]

    assert facts(updated) == facts(fresh)
