"""An OpenAI-compatible endpoint on loopback, at which anybody can stand in for the LLM.

    python -m benchmarks.relay serve FOLDER --port 8099
    psn learn RUN --model openai:NAME --base-url http://127.0.0.1:8099/v1
    python -m benchmarks.relay answer FOLDER < REPLIES   # then waits, and prints the next requests
    python -m benchmarks.relay tokens FOLDER             # by NAME

In REPLIES, which may be empty, a line `=== 7` begins the reply to request 7. Several runs can share
a relay. Tokens are counted with SmolLM2's tokenizer (pip install "tokenizers<0.23"), over the
text of every message and the reply's schema as compact JSON. A file FOLDER/DONE ends the relay.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import re
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
POLL_SECONDS = 0.2
PAGE = 27_000
"""The most characters that one `answer` prints."""


class Relay:
    def __init__(self, folder: Path, count: Callable[[str], int]) -> None:
        self._folder, self._count = folder, count
        self._lock = threading.Lock()
        self._waiting: dict[str, int] = {}

    def answer(self, body: dict[str, Any]) -> dict[str, Any] | None:
        """None once the folder is done. A request that an SDK repeats keeps its number."""
        key = json.dumps(body)
        with self._lock:
            if key not in self._waiting:
                self._waiting[key] = self._post(body)
            number = self._waiting[key]
        if (text := self._reply(number)) is None:
            return None
        sent = [*(m["content"] for m in body["messages"]), _schema(body)]
        usage = {
            "prompt_tokens": sum(map(self._count, sent)),
            "completion_tokens": self._count(text),
        }
        with self._lock, (self._folder / "usage.jsonl").open("a", encoding="utf-8") as log:
            if self._waiting.pop(key, None):
                print(json.dumps({"number": number, "model": body["model"], **usage}), file=log)
        message = {"role": "assistant", "content": text}
        choice = {"index": 0, "finish_reason": "stop", "message": message}
        return {"id": str(number), "object": "chat.completion", "choices": [choice], "usage": usage}

    def _post(self, body: dict[str, Any]) -> int:
        """A system prompt and a schema have files of their own, to be shown only once."""
        number = len(list(self._folder.glob("*.request.md"))) + 1
        system, *turns = body["messages"]
        names = [self._shared("system", system["content"]), self._shared("schema", _schema(body))]
        parts = [" ".join(names), *(f"[{m['role']}]\n{m['content']}" for m in turns)]
        _publish(self._folder / f"{number:04}.request.md", "\n\n".join(parts))
        return number

    def _shared(self, kind: str, text: str) -> str:
        name = f"{kind}-{hashlib.sha256(text.encode()).hexdigest()[:6]}"
        _publish(self._folder / name, text)
        return name

    def _reply(self, number: int) -> str | None:
        file = self._folder / f"{number:04}.reply"
        while not (self._folder / "DONE").exists():
            if file.exists():
                return file.read_text("utf-8")
            time.sleep(POLL_SECONDS)
        return None


def _schema(body: dict[str, Any]) -> str:
    schema = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
    return json.dumps(schema, separators=(",", ":"))


def _publish(file: Path, text: str) -> None:
    """By a rename, so that no reader sees half of it."""
    draft = file.with_suffix(".draft")
    draft.write_text(text, "utf-8")
    draft.replace(file)


def serve(folder: Path, port: int) -> None:
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_pretrained(TOKENIZER)
    folder.mkdir(parents=True, exist_ok=True)
    relay = Relay(folder, lambda text: len(tokenizer.encode(text).ids))

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            reply = relay.answer(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(200 if reply else 410)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply or {"error": "the relay is done"}).encode())

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        while not (folder / "DONE").exists():
            time.sleep(1)
        server.shutdown()


def answer(folder: Path) -> None:
    """Pass on the replies, and print the next page of what is still to be answered."""
    _, *parts = re.split(r"^=== (\d+) *$", sys.stdin.read(), flags=re.MULTILINE)
    for number, text in zip(map(int, parts[::2]), parts[1::2], strict=True):
        if number in _open_requests(folder):
            _publish(folder / f"{number:04}.reply", text.strip())
        else:
            print(f"Request {number} is not open.")
    unread = folder / "unread"
    text = (unread.exists() and unread.read_text("utf-8")) or _next_requests(folder)
    unread.write_text(text[PAGE:], "utf-8")
    print(text[:PAGE] + ("\n[MORE: call again for the rest]" if text[PAGE:] else ""))


def _open_requests(folder: Path) -> list[int]:
    numbers = sorted(int(file.name[:4]) for file in folder.glob("*.request.md"))
    return [number for number in numbers if not (folder / f"{number:04}.reply").exists()]


def _next_requests(folder: Path, seconds: float = 500) -> str:
    deadline = time.monotonic() + seconds
    while not (folder / "DONE").exists():
        if _open_requests(folder):
            time.sleep(2)  # Other runs may be about to ask too.
            return "".join(_shown(folder, number) for number in _open_requests(folder))
        if time.monotonic() > deadline:
            return "No request yet."
        time.sleep(POLL_SECONDS)
    return "DONE"


def _shown(folder: Path, number: int) -> str:
    """The request, after its system prompt and its schema if they are new."""
    request, new = (folder / f"{number:04}.request.md").read_text("utf-8"), ""
    for name in request.partition("\n")[0].split():
        if not (mark := folder / f"{name}.shown").exists():
            new += f"##### {name}\n{(folder / name).read_text('utf-8')}\n\n"
            mark.touch()
    return f"{new}##### Request {number}, with {request}\n\n"


def print_tokens(folder: Path) -> None:
    rows = defaultdict(list)
    for line in (folder / "usage.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        rows[row["model"]].append((row["prompt_tokens"], row["completion_tokens"]))
    for model, counts in rows.items():
        prompts, replies = zip(*counts, strict=True)
        print(
            f"{model}: {len(counts)} requests, {sum(prompts):,} tokens in, {sum(replies):,} out; "
            f"the largest prompt has {max(prompts):,}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=["serve", "answer", "tokens"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--port", type=int, default=8099)
    flags = parser.parse_args()
    if flags.action == "serve":
        serve(flags.folder, flags.port)
    else:
        (answer if flags.action == "answer" else print_tokens)(flags.folder)


if __name__ == "__main__":
    main()
