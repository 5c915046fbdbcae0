"""Lowers a function's statements to steps. Whatever is not listed here is not understood."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from analyzer.entries import Entry
from analyzer.equivalence import variables
from analyzer.equivalence.code import ERROR, Code, Label
from analyzer.equivalence.expressions import assign, closure, evaluate
from analyzer.equivalence.values import UNDEFINED, not_understood
from analyzer.nodes import LOOPS, parameters, unwrap
from analyzer.tree import Node

_LOWERED = ("function_declaration", "function_expression", "arrow_function")


@dataclass(frozen=True)
class _Exit:
    """Where a `break` or a `continue` of a statement leads."""

    keyword: str
    statement: Node
    label: Label


@dataclass(frozen=True)
class _Cleanup:
    """What must run on any way out: a `finally`, or the closing of an iterator."""

    add_steps: Callable[[], object]
    handler: Label | None


@lru_cache(maxsize=512)
def lower(function: Node, entry: Entry) -> Code:
    if function.type not in _LOWERED:
        raise not_understood(function)
    code = Code(function, entry)
    code.captured = list(map(code.register, variables.captured_by(function, entry.scopes)))
    _Lowering(code).function(function)
    return code


class _Lowering:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.around: list[_Exit | _Cleanup] = []

    def function(self, node: Node) -> None:
        code, body = self.code, node["body"]
        self.enter(node)
        for parameter in parameters(node):
            given = code.register()
            if parameter.rest:
                code.rest = given
            else:
                code.parameters.append(given)
            pattern = parameter.target if parameter.rest else parameter.node
            assign(code, pattern, given, declares=True)
        if body.type == "statement_block":
            self.hoist(body)
            self.statements(body.children)
        self.leave(node, None if body.type == "statement_block" else body)

    def enter(self, node: Node) -> None:
        for binding in self.code.entry.scopes.opened[node].bindings.values():
            variables.create(self.code, binding, node)

    def hoist(self, block: Node) -> None:
        """A function that is used outside its block has two variables in sloppy mode."""
        for node in block.children:
            if node.type == "function_declaration":
                binding = self.code.entry.scopes.declared[node["name"]]
                if not all(block.contains(use.node) for use in binding.references):
                    raise not_understood(node, "function that is used outside its block")
                variables.create(self.code, binding, node)
        for node in block.children:
            if node.type == "function_declaration":
                assign(self.code, node["name"], closure(self.code, node), declares=True)

    def statements(self, nodes: list[Node]) -> None:
        for node in nodes:
            self.statement(node)

    def statement(self, node: Node) -> None:
        is_hoisted = node.parent is not None and node.parent.type == "statement_block"
        if node.type in _STATEMENTS:
            _STATEMENTS[node.type](self, node)
        elif node.type != "function_declaration" or not is_hoisted:
            raise not_understood(node)

    def block(self, node: Node) -> None:
        self.enter(node)
        self.hoist(node)
        self.statements(node.children)

    def declaration(self, node: Node) -> None:
        code = self.code
        for declarator in node.children:
            if value := declarator.field("value"):
                assign(code, declarator["name"], evaluate(code, value), declares=True)
            elif node.type == "lexical_declaration":
                assign(code, declarator["name"], code.constant(UNDEFINED, node), declares=True)

    def if_(self, node: Node) -> None:
        otherwise, end = Label(), Label()
        self.code.jump_if(evaluate(self.code, node["condition"]), False, otherwise, node)
        self.statement(node["consequence"])
        self.code.jump(end, node)
        self.code.place(otherwise)
        if alternative := node.field("alternative"):
            self.statements(alternative.children)
        self.code.place(end)

    def loop(self, node: Node) -> None:
        """`for`, `while` and `do`."""
        code, start, body, end = self.code, Label(), Label(), Label()
        own = code.entry.scopes.opened[node].bindings if node.type == "for_statement" else {}
        if first := node.field("initializer"):
            self.enter(node)
            if first.type in _STATEMENTS:
                self.statement(first)
            else:
                evaluate(code, first)
        for binding in own.values():
            variables.renew(code, binding, node)
        code.jump(body if node.type == "do_statement" else start, node)
        code.place(start)
        if (condition := node["condition"]).type != "empty_statement":
            code.jump_if(evaluate(code, condition), False, end, node)
        code.place(body)
        with self.exit("break", node, end), self.ended_by("continue", node):
            self.statement(node["body"])
        for binding in own.values():
            variables.renew(code, binding, node)
        if increment := node.field("increment"):
            evaluate(code, increment)
        code.jump(start, node)
        code.place(end)

    def for_each(self, node: Node) -> None:
        code, start, failed, end = self.code, Label(), Label(), Label()
        if "await" in node.tokens or "using" in node.tokens or node.field("value"):
            raise not_understood(node, "loop")
        self.enter(node)
        kind = "values of" if "of" in node.tokens else "keys of"
        iterator = code.add("iterate", node, evaluate(code, node["right"]), detail=kind)
        code.place(start)
        code.jump_if(code.add("iterate", node, iterator, detail="has more"), False, end, node)
        value = code.add("iterate", node, iterator, detail="take")
        close = _Cleanup(lambda: code.add("iterate", node, iterator, detail="close"), code.handler)
        with self.exit("break", node, end), self.within(close), code.handled_by(failed):
            self.enter(node)
            declares = not {"const", "let", "var"}.isdisjoint(node.tokens)
            assign(code, node["left"], value, declares=declares)
            with self.ended_by("continue", node):
                self.statement(node["body"])
        code.jump(start, node)
        self.rethrow(failed, node, lambda: code.add("iterate", node, iterator, detail="abandon"))
        code.place(end)

    def switch(self, node: Node) -> None:
        code, end = self.code, Label()
        value = evaluate(code, node["value"])
        self.enter(node["body"])
        cases = {case: Label() for case in node["body"].children}
        for case, label in cases.items():
            if test := case.field("value"):
                matches = code.add("operate", case, value, evaluate(code, test), detail="===")
                code.jump_if(matches, True, label, case)
        code.jump(next((cases[c] for c in cases if c.type == "switch_default"), end), node)
        with self.exit("break", node, end):
            for case, label in cases.items():
                code.place(label)
                self.statements([each for each in case.children if each.role == "body"])
        code.place(end)

    def labelled(self, node: Node) -> None:
        with self.ended_by("break", node):
            self.statement(node["body"])

    def try_(self, node: Node) -> None:
        code, failed, end = self.code, Label(), Label()
        if (finalizer := node.field("finalizer")) is None:
            self.try_and_catch(node)
            return
        cleanup = _Cleanup(lambda: self.block(finalizer["body"]), code.handler)
        with self.within(cleanup), code.handled_by(failed):
            self.try_and_catch(node)
        cleanup.add_steps()
        code.jump(end, node)
        self.rethrow(failed, node, cleanup.add_steps)
        code.place(end)

    def try_and_catch(self, node: Node) -> None:
        code, clause, caught, end = self.code, node.field("handler"), Label(), Label()
        with code.handled_by(caught if clause else code.handler):
            self.block(node["body"])
        if clause:
            code.jump(end, node)
            code.place(caught)
            self.enter(clause)
            if parameter := clause.field("parameter"):
                assign(code, parameter, ERROR, declares=True)
            self.block(clause["body"])
            code.place(end)

    def rethrow(self, handler: Label, node: Node, first: Callable[[], object]) -> None:
        self.code.place(handler)
        error = self.code.add("copy", node, ERROR)
        first()
        self.code.add("throw", node, error)

    def leave(self, node: Node, result: Node | None) -> None:
        code = self.code
        value = evaluate(code, result) if result else code.constant(UNDEFINED, node)
        is_call = result is not None and unwrap(result).type == "call_expression"
        if result and is_call and code.is_async and code.handler is None:
            code.add("settle", unwrap(result), value, to=value)
        self.clean_up(0)
        code.add("leave", node, value)

    def jump(self, node: Node) -> None:
        for depth, each in reversed(list(enumerate(self.around))):
            if isinstance(each, _Exit) and _leads_to(node, each):
                self.clean_up(depth)
                self.code.jump(each.label, node)
                return
        raise not_understood(node)

    def clean_up(self, depth: int) -> None:
        """Adds the cleanups down to a depth, each as code outside the statement to which it
        belongs."""
        around = self.around
        for index in reversed(range(depth, len(around))):
            if isinstance(cleanup := around[index], _Cleanup):
                self.around = around[:index]
                with self.code.handled_by(cleanup.handler):
                    cleanup.add_steps()
        self.around = around

    @contextmanager
    def within(self, context: _Exit | _Cleanup) -> Iterator[None]:
        self.around.append(context)
        yield
        self.around.pop()

    @contextmanager
    def exit(self, keyword: str, node: Node, label: Label) -> Iterator[None]:
        with self.within(_Exit(keyword, node, label)):
            yield

    @contextmanager
    def ended_by(self, keyword: str, node: Node) -> Iterator[None]:
        with self.exit(keyword, node, end := Label()):
            yield
        self.code.place(end)


def _leads_to(jump: Node, exit: _Exit) -> bool:
    statement, label = exit.statement, jump.field("label")
    if exit.keyword != jump.tokens[0]:
        return False
    if label is None:
        return statement.type != "labeled_statement"
    named = statement.parent if exit.keyword == "continue" else statement
    own = named.field("label") if named and named.type == "labeled_statement" else None
    return own is not None and own.text == label.text


_STATEMENTS: dict[str, Callable[[_Lowering, Node], object]] = {
    **dict.fromkeys(("lexical_declaration", "variable_declaration"), _Lowering.declaration),
    **dict.fromkeys(("break_statement", "continue_statement"), _Lowering.jump),
    **dict.fromkeys(LOOPS, _Lowering.loop),
    "for_in_statement": _Lowering.for_each,
    "statement_block": _Lowering.block,
    "if_statement": _Lowering.if_,
    "switch_statement": _Lowering.switch,
    "labeled_statement": _Lowering.labelled,
    "try_statement": _Lowering.try_,
    "empty_statement": lambda self, node: None,
    "expression_statement": lambda self, node: evaluate(self.code, node.children[0]),
    "return_statement": lambda self, node: self.leave(node, next(iter(node.children), None)),
    "throw_statement": lambda self, node: self.code.add(
        "throw", node, evaluate(self.code, node.children[0])
    ),
}
