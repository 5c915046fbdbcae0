"""Replies in which a comment stands for code that the model did not write out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from analyzer.entries import Entry
from analyzer.findings import Finding
from psn_tools.gate.change import Change
from psn_tools.gate.objections import at_node

_READ = 120
"""How many characters of a comment are looked at."""
_STANDS_FOR_CODE = re.compile(
    r"^\W*(\.\.\.|…)\W*$"
    r"|\b(rest|remainder) of (the |your )?(\w+ )?(code|function|logic|implementation)\b"
    r"|(\.\.\.|…)\W*(existing|previous|original|other|same|unchanged)\b"
    r"|\b(code|logic|implementation) (goes )?here\b",
    re.IGNORECASE,
)


def check_omissions(change: Change) -> Iterator[Finding]:
    """Refuses a comment such as `// rest as before`, but only where code is missing too."""
    for entry in change.edited:
        old = change.old.entries.get(entry.name)
        known = {comment.text for comment in old.source.comments} if old else set()
        for comment in entry.source.comments if _lacks_code(entry, old) else ():
            if comment.text not in known and _STANDS_FOR_CODE.search(comment.text[:_READ]):
                message = "this comment stands for code that is left out; write all of it"
                yield at_node(entry, comment, "omitted-code", message)


def _lacks_code(entry: Entry, old: Entry | None) -> bool:
    if old is not None:
        return entry.source.token_count < old.source.token_count
    return entry.main is not None and not entry.main["body"].children
