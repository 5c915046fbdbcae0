"""Where the comments of a piece of code stand."""

from __future__ import annotations

from analyzer.tree import Node
from rewriter.matching.fragments import Fragment
from rewriter.matching.outline import Outline
from rewriter.writing.layout import starts_line

Span = tuple[int, int]


def span_of(outline: Outline, first: Node, last: Node) -> Span:
    """The statements, with the comments above the first and beside the last."""
    source, start, end = outline.source, first.start, last.end
    for comment in reversed(outline.comments(first.parent.start if first.parent else 0, start)):
        gap = source.data[comment.end : start]
        if gap.strip() or gap.count(b"\n") > 1 or not starts_line(source, comment.start):
            break
        start = comment.start
    for comment in outline.comments(end, len(source.data))[:1]:
        if not source.data[end : comment.start].strip(b" \t"):
            end = comment.end
    return start, end


def spans_of(fragment: Fragment) -> list[Span]:
    """The run's comes last. A comment above a sunk declaration may be about its neighbours too."""
    outline = fragment.outline
    sunk = [(each.start, span_of(outline, each, each)[1]) for each in fragment.sunk]
    return [*sunk, span_of(outline, fragment.run[0], fragment.run[-1])]


def comments_of(fragment: Fragment) -> list[Node]:
    return [comment for span in spans_of(fragment) for comment in fragment.outline.comments(*span)]


def wording(comment: Node) -> str:
    return " ".join(comment.text.split())
