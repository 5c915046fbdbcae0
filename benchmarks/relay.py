"""An OpenAI-compatible endpoint on loopback, at which anybody can stand in for the LLM.

    python -m benchmarks.relay serve FOLDER --port 8099
    psn learn RUN --model openai:NAME --base-url http://127.0.0.1:8099/v1
    python -m benchmarks.relay next FOLDER     # waits for a request, and prints it
    python -m benchmarks.relay tokens FOLDER   # by NAME

Request 7 is written to FOLDER/0007.request.md, and is answered with the text of FOLDER/0007.reply.
Tokens are counted with SmolLM2's tokenizer (pip install tokenizers), over the text of every message
and the reply's schema as compact JSON. A file FOLDER/DONE ends `serve` and `next`.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
POLL_SECONDS = 0.2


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
        schema = body.get("response_format", {}).get("json_schema", {}).get("schema", "")
        sent = [m["content"] for m in body["messages"]] + [
            json.dumps(schema, separators=(",", ":"))
        ]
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
        """A system prompt has a file of its own, so that the stand-in need read it only once."""
        number = len(list(self._folder.glob("*.request.md"))) + 1
        system, *turns = body["messages"]
        name = f"system-{hashlib.sha256(system['content'].encode()).hexdigest()[:6]}.md"
        (self._folder / name).write_text(system["content"], "utf-8")
        parts = [f"System prompt: {name}", *(f"[{m['role']}]\n{m['content']}" for m in turns)]
        draft = self._folder / f"{number:04}.draft"
        draft.write_text("\n\n".join(parts) + "\n", "utf-8")
        draft.rename(draft.with_suffix(".request.md"))
        return number

    def _reply(self, number: int) -> str | None:
        """The file's text, once it has stayed the same for a moment."""
        file, last = self._folder / f"{number:04}.reply", ""
        while not (self._folder / "DONE").exists():
            text = file.read_text("utf-8", errors="replace") if file.exists() else ""
            if text and text == last:
                return text.strip()
            last = text
            time.sleep(POLL_SECONDS)
        return None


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


def print_next(folder: Path, seconds: float = 120) -> None:
    """Print each open request, as soon as there is one."""
    deadline = time.monotonic() + seconds
    while not (folder / "DONE").exists():
        pairs = [(f, folder / f"{f.name[:4]}.reply") for f in sorted(folder.glob("*.request.md"))]
        if waiting := [(request, reply) for request, reply in pairs if not reply.exists()]:
            for request, reply in waiting:
                print(f"===== Answer in {reply} =====\n{request.read_text('utf-8')}")
            return
        if time.monotonic() > deadline:
            print("No request yet.")
            return
        time.sleep(POLL_SECONDS)
    print("DONE")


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
    parser.add_argument("action", choices=["serve", "next", "tokens"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--port", type=int, default=8099)
    flags = parser.parse_args()
    if flags.action == "serve":
        serve(flags.folder, flags.port)
    else:
        (print_next if flags.action == "next" else print_tokens)(flags.folder)


if __name__ == "__main__":
    main()
