"""Which comments go with the code into a function, which stay with the call, and which lapse.

Most comments tell the code below them over again, which the function's name now does. A remark that
says more is never lost, and none is reworded.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from analyzer.nodes import property_name
from analyzer.tree import Node
from rewriter.matching.fragments import Fragment
from rewriter.matching.outline import Outline
from rewriter.matching.patterns import Site
from rewriter.naming.words import singular, vocabulary, words
from rewriter.writing.comments import comments_in, comments_of, span_of, wording
from rewriter.writing.layout import starts_line

_NARRATION = vocabulary(
    "the and for are not there ha have enough check inventory bot any some more from with using "
    "near nearby until then one make sure into that it find get need needed required already "
    "available collect explore them first next step item function"
)
"""Words, in the singular, that a comment may use without adding to what its code says."""
_NUMBERED = re.compile(r"//\s*(step\s*\d+|\d+[.)]\s)", re.IGNORECASE)
"""A numbered comment. It stays in its skill, where the series would otherwise have a gap."""
_SHORTEST_WORD = 3
_STATEMENTS = ("statement", "declaration")


class Commentary:
    def __init__(self, sites: Sequence[Site]) -> None:
        said = [set(map(wording, comments_of(site.fragment))) for site in sites]
        self._usual = {
            word
            for word, count in Counter(w for own in said for w in _words(" ".join(own))).items()
            if count > 1
        }
        model = sites[0].fragment
        own = comments_of(model)
        unnumbered = (each for each in own if not _NUMBERED.match(each.text))
        shared = [each for each in unnumbered if all(wording(each) in texts for texts in said)]
        # Narration moves only as a whole, or an "If not, …" would follow nothing.
        is_whole = len(shared) == len(own) > 1
        self.moved = [each for each in shared if is_whole or _is_remark(each, model, ())]
        """The comments of the first site that the function keeps."""

    def staying(self, site: Site) -> list[str]:
        return staying(site.fragment, set(map(wording, self.moved)), self._usual)


def staying(fragment: Fragment, moved: Collection[str], usual: Collection[str] = ()) -> list[str]:
    """The comments for above a call: a heading that fits all that it does, and any remarks."""
    own = comments_of(fragment)
    heading = _heading(fragment, own)
    return [
        comment.text
        for comment in own
        if wording(comment) not in moved
        if comment in heading or _is_remark(comment, fragment, usual)
    ]


def orphans(outline: Outline, moved: Sequence[Node]) -> Iterator[Node]:
    """The comments outside the moved code that only describe it.

    Such a comment stands above a group of declarations and names one of them, or names a function.
    """
    line = next(n for n in (moved[-1], *moved[-1].ancestors()) if n.type.endswith(_STATEMENTS))
    for comment in comments_in(outline.source, span_of(line, line)[0], line.start):
        if _names_a_callee(comment, moved) and not _says_more(comment, [line], ()):
            yield comment
    for statement in moved[:-1]:
        if statement.type != "lexical_declaration" or statement.parent is None:
            continue
        siblings = statement.parent.children
        before = reversed(siblings[: siblings.index(statement) + 1])
        group = takewhile(lambda each: each.type == "lexical_declaration", before)
        above = (comments_in(outline.source, span_of(n, n)[0], n.start) for n in group)
        comments = next(filter(None, above), [])
        about = _words(statement.children[0]["name"].text) - _NARRATION
        for comment in comments if len(comments) == 1 else ():
            if about & _words(comment.text) and not _says_more(comment, [statement.parent], ()):
                yield comment


def _heading(fragment: Fragment, comments: list[Node]) -> list[Node]:
    """The comment on the last action, which is what the others lead up to, or else the only one.

    Empty for a wrapper, which gets its own comment, and for a test, which moves out of sight.
    """
    outline, first = fragment.outline, fragment.run[0]
    acting = [each for each in fragment.run if outline.deeds.effect(each) == "acts"]
    last = acting[-1] if acting else first
    if fragment.is_whole_work or last.type == "if_statement":
        return []
    above = comments_in(outline.source, span_of(last, last)[0], last.start)
    heading = above or [
        each for each in comments if len(comments) == 1 and each.start < first.start
    ]
    return [] if any(_names_a_callee(each, fragment.statements) for each in heading) else heading


def _names_a_callee(comment: Node, moved: Sequence[Node]) -> bool:
    """Whether a comment names a called function. A name of one word may be just a word."""
    callees = (n["function"] for each in moved for n in each.walk() if n.type == "call_expression")
    names = {property_name(each) or each.text for each in callees}
    return any(len(words(name)) > 1 and name in comment.text for name in names)


def _is_remark(comment: Node, fragment: Fragment, usual: Collection[str]) -> bool:
    """Whether a comment adds to its code. One beside a line is taken to do so."""
    if not starts_line(comment.source, comment.start):
        return True
    return _says_more(comment, [fragment.owner.declarations[0], *fragment.statements], usual)


def _says_more(comment: Node, nodes: Sequence[Node], usual: Collection[str]) -> bool:
    """Whether a comment is a directive, is numbered, or has half its words in neither the code nor
    `usual`."""
    code = _words(
        " ".join(each.text for node in nodes for each in node.walk() if not each.children)
    )
    said = _words(comment.text)
    news = [word for word in said - code - _NARRATION if word not in usual]
    is_directive = any(mark in comment.text for mark in ("psn-ignore", "eslint", "TODO", "FIXME"))
    return (
        is_directive
        or bool(_NUMBERED.match(comment.text))
        or (bool(news) and 2 * len(news) >= len(said))
    )


def _words(text: str) -> set[str]:
    return {singular(word) for word in words(text) if len(word) >= _SHORTEST_WORD}
