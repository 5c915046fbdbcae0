"""The file of `--replies`, with which a second run makes the same patches and pays for none."""

from __future__ import annotations

import json
from pathlib import Path

from analyzer.errors import PsnError
from psn_tools.agent.concepts.operators import Usage
from psn_tools.agent.mending.asking import Mending
from psn_tools.agent.models.paid import PaidReplies
from psn_tools.agent.models.parsing import read_reply
from psn_tools.agent.store.records import PaidReply
from psn_tools.libraries.inputs import read_json
from psn_tools.libraries.transaction import Access, require_writable, write_files

FORMAT = 1
_PRIVATE = Access(0o600)
"""Replies quote the library, which others may have no right to read."""


def kept_replies(path: Path) -> PaidReplies:
    """An unusable reply is not kept, or it would come back after its cause was removed."""
    require_writable(path)
    texts = _read(path) if path.exists() else {}

    def keep(reply: PaidReply) -> None:
        if reply.ending == "complete" and read_reply(Mending, reply.text)[0]:
            texts[reply.request] = reply.text
            document = json.dumps({"psn_replies": FORMAT, "replies": texts}, indent=2)
            write_files({path: f"{document}\n".encode()}, _PRIVATE)

    return PaidReplies((PaidReply(*each, Usage(), "complete") for each in texts.items()), keep)


def _read(path: Path) -> dict[str, str]:
    match read_json(path):
        case {"psn_replies": version} if version != FORMAT:
            raise PsnError(f"{path}: replies of format {version!r}; this psn reads only {FORMAT}")
        case {"psn_replies": _, "replies": dict(texts)}:
            if all(isinstance(text, str) for text in texts.values()):
                return texts
    raise PsnError(f"{path}: not a file that `psn repair --replies` wrote")
