import json
import subprocess
from pathlib import Path

import pytest

import psn_tools as psn
from analyzer.binder import bind
from analyzer.guards import is_typeof_guarded
from analyzer.syntax import parse

TRICKY = [
    "f(); function f() { return g; var g; }",
    "let a = 1; { let a = 2; a++; } a += 1; ({ a }); (a) = 3;",
    "function f(a, b = a, { c, d: [e = b], ...r } = {}, ...z) { return [a, b, c, d, e, r, z]; }",
    "let x; function f(a = x) { var x; return x; }",
    "function f(a, g = () => a) { var a; return a; }",
    "try { e; } catch (e) { e; var v = e; } finally { v; e; } try {} catch ({ m }) { m } m;",
    "try {} catch { error; }",
    "for (let i = 0; i < n; i++) { const i = 1; i; } i; for (var j in o) j; j;",
    "for (const [k, v] of k) { k + v; } let q; for (q of list) ; for ([q, o.p] of list) ;",
    "const f = function g(n) { return g(n) + f; }; g; const h = function g(g) { return g; };",
    "class A extends B { static s = A; [k] = this.k; m(p) { return A + m + p; } static { var z; z; } } z;",  # noqa: E501
    "const C = class D { get [D]() { return D; } }; D; new C();",
    "a: for (;;) { a; break a; } b: { let b; b; continue_; }",
    "function f() { return () => arguments; } const g = () => arguments;",
    "function f(arguments) { return arguments; }",
    "switch (s) { case s: let s; default: s; }",
    "let a, b; [a, b = a] = [b]; ({ a, b: c, [a]: o.p, d = b, ...rest } = o);",
    "const o = { a, b: b, [c]: 1, d() { return d; }, get e() { return e; } }; o.a; o?.[a];",
    "const é = '☃'; `${é} ${`${ü}`}`; tag`${é}`; typeof missing; async x => await x;",
    "function* g(y) { yield y; } async function f() { for await (const c of g) c; }",
    "var v = 1; var v = 2; function v() {} v ??= 3;",
    "function f() { { async function inner() {} inner(); } inner(); }",
]


def ours(code):
    return {
        use.node.start: (
            use.binding and [name.start for name in use.binding.declarations],
            use.reads,
            use.writes,
        )
        for use in bind(parse(code)).references.values()
    }


def theirs(programs):
    output = subprocess.run(
        ["node", Path(__file__).with_name("eslint_scope.js")],
        input=json.dumps(programs),
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    return [{start: tuple(rest) for start, *rest in uses} for uses in json.loads(output)]


def test_agrees_with_eslint_scope_on_tricky_programs():
    for code, expected in zip(TRICKY, theirs(TRICKY), strict=True):
        assert expected
        assert ours(code) == expected, code


def test_agrees_with_eslint_scope_on_real_libraries(corpus):
    files = [file for file in corpus.glob("*.json") if file.name != "defects.json"]
    programs = [skill.code for file in files for skill in psn.load(file)]
    assert programs
    for code, expected in zip(programs, theirs(programs), strict=True):
        assert ours(code) == expected, code


@pytest.mark.parametrize(
    ("code", "visible"),
    [
        ("if (x) { function g() {} } g();", True),
        ("function f() { { function g() {} } g(); }", True),
        ("if (x) { async function g() {} } g();", False),
        ("{ let g; { function g() {} } } g();", False),
        ("class A { m() { { function g() {} } g(); } }", False),
    ],
)
def test_a_function_in_a_block_leaks_out_as_in_sloppy_mode(code, visible):
    """eslint-scope does not model this part of the standard (Annex B), so it is tested apart."""
    assert ("g" not in bind(parse(code)).free) == visible


@pytest.mark.parametrize(
    ("code", "guarded"),
    [
        ("typeof f", True),
        ("if (typeof f === 'function') f()", True),
        ("if (x && 'undefined' != typeof f) { f() }", True),
        ("typeof f !== 'undefined' && f()", True),
        ("typeof f === 'undefined' ? 0 : f", True),
        ("if (!(typeof f === 'function')) { return } f()", True),
        ("if (typeof f !== 'function' || x) throw x; f()", True),
        ("if (typeof f === 'function' || x) f()", False),
        ("if (typeof f === 'function') {} else f()", False),
        ("if (typeof f === 'undefined') log(); f()", False),
        ("if (typeof g === 'function') f()", False),
        ("typeof f.name", False),
    ],
)
def test_typeof_guards(code, guarded):
    assert is_typeof_guarded(bind(parse(code)).free["f"][-1].node) == guarded
