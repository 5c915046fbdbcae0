import pytest

from analyzer.nodes import number_value, string_value
from analyzer.syntax import MAX_BYTES, MAX_DEPTH, parse


@pytest.mark.parametrize(
    ("code", "line", "says"),
    [
        ("const a = 1;\nconst a = 2;", 2, "declared twice"),
        ("async function f() {\n  xs.forEach(x => { await g(x); });\n}", 2, "not `async`"),
        ("function f() {\n\n  break;\n}", 3, "break"),
        ("let a;\nlet b = <div/>;", 2, "unexpected token"),
        ("let a;\nlet b = /(/;", 2, "expecting"),
        ("```js\nasync function f() {}\n```", 1, "Markdown"),
        ("async function f(bot) {\n  bot.chat('hel", 2, "cut short"),
        ("function f() {}\n}", 2, "unexpected"),
        ("}; function g() {", 1, "unexpected"),
        ("export function f() {}", 1, "not a module"),
        ("'\ud800'", 1, "surrogate"),
        ("[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1), 1, "nested"),
        ("a;" * MAX_BYTES, 1, "longer"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refuses_what_an_engine_would(code, line, says):
    source = parse(code)
    (problem,) = source.problems
    assert says in problem.message
    assert source.position(problem.start)[0] == line
    assert source.root.children == []


@pytest.mark.parametrize(
    "code",
    ["", "a?.b ?? c", "try {} catch {}", "await f()", "// only\n", "while (true) {}"],
)
def test_accepts_valid_code_without_running_it(code):
    assert parse(code).problems == ()


def test_columns_count_characters():
    source = parse("let a;\n'é☃' + b")
    assert source.position(source.of_type("identifier")[-1].start) == (2, 8)


def test_tokens_are_counted_without_comments():
    assert parse("f('a b', /x/); // and more").token_count == 7


def literal(code):
    return parse(f"x = {code}").of_type("assignment_expression")[0]["right"]


def test_literal_values():
    assert string_value(literal(r"('a\n\x41\u{1F600}\'')")) == "a\nA😀'"
    assert string_value(literal("`a${b}`")) is None
    numbers = ["-1_000", "0x1F", "017", "1.5e1", ".5", "0", "1n"]
    assert [number_value(literal(n)) for n in numbers] == [-1000, 31, 15, 15, 0.5, 0, None]


@pytest.mark.parametrize(
    "operand",
    ["(async () => 1)()", "(await (a).b).c(1)", "[a][0]", "(a)", "`a`.b", "/* c */ (a).b"],
)
def test_await_before_a_bracket_is_an_operator(operand):
    source = parse(f"async function f(a) {{ return await {operand} + 1; }}")

    outermost = source.of_type("await_expression")[0]
    assert (outermost.text, outermost.role) == (f"await {operand}", "left")
    assert "await" not in [node.text for node in source.of_type("identifier")]


def test_outside_an_async_function_await_is_a_name():
    source = parse("function f(a) { return await (a).b; }")
    assert "await" in [node.text for node in source.of_type("identifier")]
