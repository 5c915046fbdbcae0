"""Which comments go with the code into a shared function, and which stay with one caller.

`// Find the nearest pig` and `// Find the nearest cow` go as `// Find the nearest mob`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from analyzer.tree import Node
from rewriter.matching.families import Family
from rewriter.matching.fragments import Fragment
from rewriter.matching.patterns import Site
from rewriter.matching.terms import CONSTANT, Term
from rewriter.matching.unify import Parameter
from rewriter.naming.variables import noun_of, varying_words
from rewriter.naming.words import LINKS, singular, words
from rewriter.writing.comments import comments_of, wording

_ARTICLE = r"(?P<article>\b[Aa]n? )?"


def best_commented(family: Family) -> Site:
    """The site whose code is copied: it has most of the comments that others have too."""
    counts = Counter(t for s in family.sites for t in set(map(wording, comments_of(s.fragment))))

    def standing(site: Site) -> tuple[int, int]:
        own = [counts[wording(comment)] for comment in comments_of(site.fragment)]
        return sum(2 * count > len(family.sites) for count in own), len(own)

    return max(family.sites, key=standing)


class Commentary:
    def __init__(self, family: Family, model: Site, names: Mapping[Parameter, str]) -> None:
        self._family, self._model, self._names = family, model, names
        self._varying = varying_words(family)
        self._general = {site: dict(self._generalised(site)) for site in family.sites}
        said = (set(general.values()) for general in self._general.values())
        self._counts = Counter(text for texts in said for text in texts)
        self.moved = dict(self._moved())
        """The comments of the model that the shared function has, each as it reads there."""

    def staying(self, site: Site) -> list[str]:
        """One comment makes a heading for the call. Of a pile, only what is news stays."""
        own = comments_of(site.fragment)
        said = {" ".join(text.split()) for text in self.moved.values()}
        left = [comment for comment in own if wording(comment) not in said]
        if len(left) > 1 or any(_is_nested(comment, site.fragment) for comment in left):
            left = [comment for comment in left if self._general[site][comment] not in said]
        return [comment.text for comment in left]

    def _moved(self) -> Iterator[tuple[Node, str]]:
        sites = self._family.sites
        for comment, general in self._general[self._model].items():
            text = wording(comment)
            if all(text in map(wording, self._general[site]) for site in sites):
                yield comment, comment.text
            elif not self._varying.isdisjoint(_said(general)):
                continue
            elif self._is_usual(general) or self._explains_shared_code(comment):
                yield comment, comment.text if general == text else general

    def _is_usual(self, general: str) -> bool:
        """A site without any comment does not speak against one."""
        commented = sum(map(bool, self._general.values()))
        return self._counts[general] > 1 and 2 * self._counts[general] > commented

    def _explains_shared_code(self, comment: Node) -> bool:
        """Where no value differs, a remark amid the code is true of all, unless it looks out."""
        terms = (a for each in self._names for a in each.arguments)
        is_alike = all(isinstance(term, Term) and term.binding for term in terms)
        fragment = self._model.fragment
        inside = fragment.run[0].start < comment.start < fragment.run[-1].end
        return is_alike and inside and _said(comment.text).isdisjoint(_own_topics(fragment))

    def _generalised(self, site: Site) -> Iterator[tuple[Node, str]]:
        mentions = sorted(self._mentions(site), key=lambda pair: -len(pair[0]))
        for comment in comments_of(site.fragment):
            text = wording(comment)
            for value, noun in mentions if "\n" not in comment.text else ():
                text = _reworded(text, value, noun)
            yield comment, text

    def _mentions(self, site: Site) -> Iterator[tuple[str, str]]:
        """What the site passes, each with the words that are true of all sites."""
        place = self._family.sites.index(site)
        for parameter, name in self._names.items():
            value = parameter.arguments[place]
            if (strings := parameter.strings) and parameter.role == "stem":
                yield strings[place], "" if name == "material" else noun_of(parameter, name)
            elif strings and parameter.role == "value" and words(strings[place]):
                yield strings[place], " ".join(words(noun_of(parameter, name)))
            elif isinstance(value, Term) and value.label == CONSTANT and value.value.isdecimal():
                yield value.value, f"`{name}`"


def _is_nested(comment: Node, fragment: Fragment) -> bool:
    return any(each.start < comment.start < each.end for each in fragment.statements)


def _said(text: str) -> set[str]:
    return set(map(singular, words(text)))


def _own_topics(fragment: Fragment) -> set[str]:
    """The words of the skill's name and of the things that it names, which the fragment lacks."""
    strings = (each.text for each in fragment.outline.source.of_type("string"))
    topics = " ".join([fragment.owner.name, *(text for text in strings if " " not in text)])
    code = " ".join(node.text for node in fragment.nodes if not node.children)
    return _said(topics) - _said(code) - LINKS


def _reworded(text: str, value: str, noun: str) -> str:
    """Keeps a plural, and mends an article. With no noun, the value is left out."""
    spelled = "[_ ]".join(map(re.escape, value.split("_")))
    doubled = rf"(?: {re.escape(noun)}(?=s?\b))?" if noun else " "
    pattern = (
        rf"{_ARTICLE}(?<![\w.`]){spelled}{doubled}" + r"(?P<plural>e?s)?(?![\w`]|\.\d)" * bool(noun)
    )

    def general(match: re.Match[str]) -> str:
        following = noun or text[match.end() :]
        article = match["article"] and match["article"][0] + "n" * (following[:1] in "aeiou") + " "
        is_counted = noun and re.search(r"(`|\d) $", text[: match.start()])
        is_last = not text[match.end() :].startswith((" block", " item"))
        plural = noun and (match["plural"] or (is_counted and is_last and noun[0] != "`"))
        return f"{article or ''}{noun}{'s' if plural else ''}"

    return re.sub(pattern, general, text)
