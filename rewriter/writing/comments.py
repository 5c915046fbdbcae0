"""Where the comments of a piece of code stand."""

from __future__ import annotations

from bisect import bisect_left

from analyzer.tree import Node, Source
from rewriter.matching.fragments import Fragment
from rewriter.writing.layout import starts_line

Span = tuple[int, int]


def span_of(first: Node, last: Node) -> Span:
    """The span of these statements, with the comments above the first and beside the last."""
    source, start, end = first.source, first.start, last.end
    for comment in reversed(comments_in(source, first.parent.start if first.parent else 0, start)):
        gap = source.data[comment.end : start]
        if gap.strip() or gap.count(b"\n") > 1 or not starts_line(source, comment.start):
            break
        start = comment.start
    for comment in comments_in(source, end, len(source.data))[:1]:
        if not source.data[end : comment.start].strip(b" \t"):
            end = comment.end
    return start, end


def spans_of(fragment: Fragment) -> list[Span]:
    """The spans of a fragment, its run last.

    A comment above a declaration that moves down is left out, as it may be about the neighbours
    too.
    """
    sunk = [(each.start, span_of(each, each)[1]) for each in fragment.sunk]
    return [*sunk, span_of(fragment.run[0], fragment.run[-1])]


def comments_in(source: Source, start: int, end: int) -> list[Node]:
    first, last = (bisect_left(source.comments, at, key=lambda c: c.start) for at in (start, end))
    return source.comments[first:last]


def comments_of(fragment: Fragment) -> list[Node]:
    source = fragment.outline.source
    return [comment for span in spans_of(fragment) for comment in comments_in(source, *span)]


def wording(comment: Node) -> str:
    return " ".join(comment.text.split())
