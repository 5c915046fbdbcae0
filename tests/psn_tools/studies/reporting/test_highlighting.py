from hypothesis import given
from hypothesis import strategies as st

from psn_tools.studies.reporting.highlighting import highlighted

PARTS = [
    "\n",
    " ",
    "`",
    "${",
    "}",
    '"',
    "'",
    "/",
    "/*",
    "*/",
    "//",
    "<!--",
    "\\",
    "é",
    "\u2028",
    "if",
]


@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3)).map("".join))
def test_any_text_keeps_its_characters_and_its_lines(code):
    lines = ["".join(text for _, text in line) for line in highlighted(code)]
    assert lines == code.removesuffix("\n").split("\n")


def test_a_callee_is_a_link_but_not_in_a_string():
    (line,) = highlighted('await dig("dig"); // dig', frozenset({"dig"}))
    styled = [piece for piece in line if piece[0]]
    assert styled == [
        ("keyword", "await"),
        ("link", "dig"),
        ("string", '"dig"'),
        ("comment", "// dig"),
    ]
