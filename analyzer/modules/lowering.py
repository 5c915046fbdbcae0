"""Rewrites an ES module as the body of a function, which an engine can compile alone."""

from __future__ import annotations

from analyzer.edits import Edit
from analyzer.tree import Node, Source

DEFAULT = "$default"
"""The variable that holds an `export default` with no name of its own."""
META = "$importMeta"
LOAD = "$load_"
"""Stands for `import` in `import(…)`. Each of the three fits into the text that it replaces."""


def is_es_module(source: Source) -> bool:
    return bool(source.of_type("import_statement", "export_statement"))


def lowering(source: Source) -> list[Edit]:
    """Edits that remove `import` and `export`. What is left keeps its line and column."""
    edits = [_put(node, node.end, "") for node in source.of_type("hash_bang_line")]
    metas = (node for node in source.of_type("meta_property") if "import" in node.tokens)
    edits += (_put(node, node.end, META) for node in metas)
    edits += (_put(node, node.end, LOAD) for node in source.of_type("import"))
    for node in source.root.children:
        if node.type not in ("import_statement", "export_statement"):
            continue
        if declaration := node.field("declaration"):
            edits.append(_put(node, declaration.start, ";"))
        elif value := node.field("value"):
            edits.append(_put(node, value.start, f"let {DEFAULT}="))
            edits += [Edit(node.end, node.end, ";")] * (";" not in node.tokens)
        else:
            edits.append(_put(node, node.end, ";"))
    return edits


def _put(node: Node, end: int, text: str) -> Edit:
    first, *others = node.source.data[node.start : end].split(b"\n")
    lines = (text.ljust(len(first)), *(" " * len(line) for line in others))
    return Edit(node.start, end, "\n".join(lines))
