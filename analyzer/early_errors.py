"""The errors that an engine raises before it runs anything.

tree-sitter accepts invalid programs, such as a duplicate `const` or a stray `break`, so QuickJS
compiles the code too. Mistakes that models often make get a message that says what to write.
"""

from __future__ import annotations

import re
import threading
from dataclasses import replace

import _quickjs as quickjs  # The package around it imports threads and logging, which is slow.

from analyzer.edits import apply_edits
from analyzer.modules.lowering import is_es_module, lowering
from analyzer.nodes import enclosing_function, is_async
from analyzer.tree import MODULE_FORMS, Problem, Source

# Hosts load entries inside an async function. The `throw` keeps anything from ever running.
_PROLOGUE = "throw 0;async function entry(){\n"
_kept = threading.local()
_PLACE = re.compile(r"<input>:(\d+):(\d+)")
_TYPE_ANNOTATION = re.compile(r": *([A-Z]|number|string|boolean|any)")
_WORD = re.compile(rb"[\w$]+|.", re.DOTALL)


def first_problem(source: Source, parse_error: Problem | None) -> Problem | None:
    if not_code := _not_text(source) or _markdown_fence(source):
        return not_code
    if parse_error:
        problem = _cut_short(source) or _engine_error(source, parse_error) or parse_error
        return _explained(source, problem)
    found = _common_mistake(source) or _engine_error(source, None)
    return found and _explained(source, found)


def _explained(source: Source, problem: Problem) -> Problem:
    """The engine's words, or ours where they do not say what to write."""
    message, rest = problem.message, source.data[problem.start :].decode(errors="ignore")
    if rest.startswith(("“", "”", "‘", "’")):  # noqa: RUF001
        message = 'this is a typographic quote; write `"`'
    elif rest.startswith(":") and _TYPE_ANNOTATION.match(rest):
        message += "; if this is a TypeScript type, remove it: a skill is plain JavaScript"
    elif "redefinition" in message:
        message = "this name is declared twice in one scope; assign it, or choose another name"
    return replace(problem, message=message)


def _not_text(source: Source) -> Problem | None:
    if source.data.decode() != source.code:
        return Problem("the code holds half of a surrogate pair, which is not text", 0, 0)
    if (nul := source.data.find(b"\0")) >= 0:
        return Problem("the code holds a NUL character; in a string, write `\\0`", nul, nul + 1)
    return None


def _markdown_fence(source: Source) -> Problem | None:
    """Finds a Markdown fence, which both parsers would take for a template literal."""
    for template in source.of_type("template_string"):
        if source.data.startswith(b"```", template.start):
            message = "the code is inside a Markdown fence; remove the ``` lines"
            return Problem(message, template.start, template.start + 3)
    return None


def _cut_short(source: Source) -> Problem | None:
    tokens = [token for node in source.nodes for token in node.tokens]
    unclosed = tokens.count("{") + tokens.count("${") - tokens.count("}")
    end = len(source.data.rstrip())
    if unclosed > 0 and not source.data.endswith(b"}", 0, end):
        return Problem("the code ends before its last `}`; it seems to be cut short", end, end)
    return None


def _common_mistake(source: Source) -> Problem | None:
    for node in source.of_type("await_expression"):
        function = enclosing_function(node)
        if function is not None and not is_async(function):
            message = "`await` in a function that is not `async`; use a loop, or add `async`"
            return Problem(message, node.start, node.start + len("await"))
    if source.form == "body" and len(source.root.children) > 1:
        end = source.root.children[0].end
        return Problem("this `}` closes nothing", end - 1, end)
    if source.form in MODULE_FORMS:
        return None
    for node in source.of_type("import_statement", "export_statement"):
        keyword = node.type.removesuffix("_statement")
        advice = "use `require`" if keyword == "import" else "remove it"
        message = f"a skill is not a module, so it cannot use `{keyword}`; {advice}"
        return Problem(message, node.start, node.start + len(keyword))
    return None


def _engine_error(source: Source, near: Problem | None) -> Problem | None:
    code, prologue = source.code, _PROLOGUE
    if source.form in MODULE_FORMS:
        code = apply_edits(code, lowering(source))
        prologue = f'"use strict";{prologue}' if is_es_module(source) else prologue
    script = f"{prologue}{code}\n}}"
    if near is None and _compiles(script):
        return None
    try:
        quickjs.Context().eval(script)
    except quickjs.JSException as error:
        name, _, message = str(error).partition("\n")[0].partition(": ")
        if name.endswith("Error"):
            return _located(source, message, str(error), near)
    return None


def _compiles(script: str) -> bool:
    """Whether QuickJS compiles a script. The context is kept, as one costs more than a compilation.

    Code may leave a declaration behind in it, so only a new context is believed about an error.
    """
    if not hasattr(_kept, "context"):
        _kept.context = quickjs.Context()
    try:
        _kept.context.eval(script)
    except quickjs.JSException as error:
        return str(error).partition("\n")[0] == "0"
    return False


def _located(source: Source, message: str, report: str, near: Problem | None) -> Problem:
    place = _PLACE.search(report)
    if place is None:
        return _at(source, message, near.start if near else _first_bad_regex(source))
    line, column = int(place[1]) - _PROLOGUE.count("\n"), int(place[2])
    if line > len(source.line_starts):
        end = len(source.data.rstrip())
        return near or Problem(message, end, end)
    return _at(source, message, source.line_starts[max(line, 1) - 1] + column - 1)


def _first_bad_regex(source: Source) -> int:
    """The offset of the first invalid regular expression, for which QuickJS gives none."""
    for regex in source.of_type("regex"):
        try:
            quickjs.Context().eval(regex.text)
        except quickjs.JSException:
            return regex.start
    return 0


def _at(source: Source, message: str, offset: int) -> Problem:
    offset = min(offset, len(source.data))
    word = _WORD.match(source.data, offset)
    return Problem(message, offset, word.end() if word else offset)
