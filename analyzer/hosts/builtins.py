"""The names that JavaScript and Node provide. What they do is left unknown."""

from analyzer.hosts.notation import Declarations

_LANGUAGE = """
    AggregateError Array ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array Boolean DataView
    Date Error EvalError FinalizationRegistry Float32Array Float64Array Function Infinity Int16Array
    Int32Array Int8Array Intl Iterator JSON Map Math NaN Number Object Promise Proxy RangeError
    ReferenceError Reflect RegExp Set SharedArrayBuffer String Symbol SyntaxError TypeError URIError
    Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet decodeURI
    decodeURIComponent encodeURI encodeURIComponent escape eval globalThis isFinite isNaN parseFloat
    parseInt undefined unescape
"""
_TIMERS = "clearInterval clearTimeout setInterval setTimeout"
_NODE = """
    AbortController AbortSignal Blob Buffer DOMException Event EventTarget TextDecoder TextEncoder
    URL URLSearchParams WebAssembly __dirname __filename atob btoa clearImmediate crypto exports
    fetch global module performance process queueMicrotask setImmediate structuredClone
"""
_IN_A_PROJECT = """
    BroadcastChannel CustomEvent File FormData Headers MessageChannel ReadableStream Request
    Response TransformStream WebSocket WritableStream navigator
    after afterAll afterEach before beforeAll beforeEach describe expect it jest test
"""
"""More of Node's, and those of test runners."""

BUILTINS = Declarations(
    {**dict.fromkeys(f"{_LANGUAGE} {_TIMERS}".split(), "any"), "console": "any @talks"}
)
"""What every host has. The effect of `console` is that of its methods."""

NODE_GLOBALS = Declarations(
    {
        **dict.fromkeys(_NODE.split(), "any"),
        "require": "(name: ModuleName) => any @loads(thing=name)",
    }
)
"""What a host that runs in Node has as well."""

MODULE_GLOBALS = Declarations(
    {**BUILTINS.written, **NODE_GLOBALS.written, **dict.fromkeys(_IN_A_PROJECT.split(), "any")}
)
"""What a module of a Node project may use without importing it."""
