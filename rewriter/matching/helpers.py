"""Finds the private helpers of a skill, and how each would read as a top-level function."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from analyzer.entries import Entry
from analyzer.library import Skill
from analyzer.nodes import FUNCTIONS, is_async, outermost, parameters
from analyzer.scopes import Binding, Reference
from analyzer.tree import Node
from rewriter.flow.exits import BOUND_TO_THE_FUNCTION
from rewriter.flow.purity import import_of
from rewriter.flow.timing import UnsafeError, is_set_before
from rewriter.matching.outline import Outline
from rewriter.matching.patterns import up_to_names
from rewriter.writing.layout import indent_at, indent_unit, reindented


@dataclass(frozen=True, eq=False)
class Helper:
    outline: Outline
    binding: Binding
    statement: Node
    calls: tuple[Node, ...]
    closed_over: tuple[str, ...]
    """The outer variables that each call must pass first, once the helper is lifted."""
    imports: tuple[Node, ...]
    global_names: frozenset[str]

    def code(self, name: str) -> str:
        function, source = self.binding.function, self.outline.source
        assert function is not None
        indent, unit = indent_at(source, self.statement.start), indent_unit(source)
        taken = ", ".join([*self.closed_over, *(each.node.text for each in parameters(function))])
        loads = "".join(f"\n{indent}{unit}{statement.text}" for statement in self.imports)
        body = function["body"]
        rest = body.text[1:]
        if body.type != "statement_block":
            rest = f"\n{indent}{unit}return {body.text};\n{indent}}}"
        head = f"{'async ' * is_async(function)}function {name}({taken})"
        return reindented(f"{head} {{{loads}{rest}", indent, "")


def signature(outline: Outline, binding: Binding) -> tuple[object, ...]:
    """A key that is equal for functions that are the same up to names."""
    function = binding.function
    assert function is not None
    *_, taken, body = outline.terms.of(function).children
    return is_async(function), "*" in function.tokens, *up_to_names([taken, body], function)


def lifted_signature(helper: Helper) -> tuple[object, ...] | None:
    lifted = Outline(Entry(Skill("", helper.code(helper.binding.name))), helper.outline.program)
    main = lifted.entry.main_binding
    return signature(lifted, main) if main else None


def helpers_of(outline: Outline) -> dict[Binding, Helper | str]:
    """Each private function of an entry, as a `Helper`, or the reason why it cannot be lifted."""
    found: dict[Binding, Helper | str] = {}
    for binding in dict.fromkeys(outline.scopes.declared.values()) if outline.functions else ():
        is_called = binding.kind != "name" and binding.references
        if binding.function and is_called and outline.terms.local(binding.declarations[0]):
            try:
                found[binding] = _helper(outline, binding, binding.function)
            except UnsafeError as error:
                found[binding] = str(error)
    return found


def _helper(outline: Outline, binding: Binding, function: Node) -> Helper:
    statement = _statement(binding, function)
    if "*" in function.tokens or any(n.type in BOUND_TO_THE_FUNCTION for n in function.walk()):
        raise UnsafeError("it depends on how it is called")
    calls = tuple(_calls(outline, binding, function))
    uses = [use for node in function.walk() if (use := outline.scopes.references.get(node))]
    outer = dict.fromkeys(_outer_bindings(outline, function, uses))
    imports = tuple(dict.fromkeys(filter(None, map(import_of, outer))))
    bot = outline.terms.bot_name(function)
    passed = [each for each in outer if not import_of(each) and each.name != bot]
    own = [each.name for each in parameters(function)]
    takes_bot = own[:1] == [bot] and not any(each.name == bot for each in outer)
    if (bot in own and not takes_bot) or (takes_bot and passed):
        raise UnsafeError("it has a `bot` of its own")
    for each in outer:
        _check_passable(outline, each, calls)
    # A host that supplies the bot would put it in the place of the first argument.
    mentions = (node.text == bot for each in (function, *imports) for node in each.walk())
    gets_bot = not takes_bot and (outline.host.supplies_bot or any(mentions))
    names = (*[bot] * gets_bot, *(each.name for each in passed))
    shared = frozenset(use.name for use in uses if outline.terms.local(use.node) is None)
    return Helper(outline, binding, statement, calls, names, imports, shared)


def _statement(binding: Binding, function: Node) -> Node:
    statement = function
    if binding.kind != "function":
        statement = next(a for a in function.ancestors() if a.type.endswith("declaration"))
    holder = statement.parent
    in_own_scope = holder is not None and binding.scope.node in (holder, holder.parent)
    several = statement.type not in FUNCTIONS and len(statement.children) > 1
    named_twice = function is not statement and function.field("name")
    if binding.reassigned or binding.kind == "var" or several or named_twice or not in_own_scope:
        raise UnsafeError("it is not declared once and plainly")
    if any(ancestor.type == "class_body" for ancestor in statement.ancestors()):
        raise UnsafeError("the code of a class is strict")
    return statement


def _calls(outline: Outline, binding: Binding, function: Node) -> Iterator[Node]:
    for use in binding.references:
        callee = outermost(use.node)
        call = callee.parent
        if call is None or callee.role != "function" or call["arguments"].type != "arguments":
            raise UnsafeError("it is passed around as a value")
        if function.contains(call):
            raise UnsafeError("it calls itself")
        if not is_set_before(binding, call, outline.scopes):
            raise UnsafeError("it may be called before it is declared")
        yield call


def _outer_bindings(outline: Outline, function: Node, uses: list[Reference]) -> Iterator[Binding]:
    for use in uses:
        binding = outline.terms.local(use.node)
        if binding and binding.kind == "arguments":
            raise UnsafeError("it uses `arguments`")
        if binding and not function.contains(binding.declarations[0]):
            yield binding


def _check_passable(outline: Outline, binding: Binding, calls: tuple[Node, ...]) -> None:
    name, scopes = binding.name, outline.scopes
    if binding.function:
        raise UnsafeError(f"it uses `{name}`, a function that only this skill has")
    if binding.reassigned or binding.kind == "var":
        raise UnsafeError(f"it closes over `{name}`, which changes")
    for call in calls if not import_of(binding) else ():
        if scopes.scope_at(call).lookup(name) is not binding:
            raise UnsafeError(f"another `{name}` hides its own at a call")
        if not is_set_before(binding, call, scopes):
            raise UnsafeError(f"`{name}` may not be set yet when it is called")
