"""A loopback server for the real SDKs that answers from a script. It is not a language model."""

import json
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import httpx2

from psn_tools.agent.models.chat import Service

KEY = "sk-test-0123456789"
_HEADINGS = {
    "# Propose the next task": "propose",
    "# Write the skill": "write",
    "# Assign the blame": "reflect",
    "# Patch it": "patch",
    "# Mend it": "mend",
    "# Judge": "judge",
}
_STOPS = {
    "anthropic": {
        "complete": "end_turn",
        "off schema": "schema_enforcement_failed",
        "too long": "model_context_window_exceeded",
        "cut short": "max_tokens",
        "refused": "refusal",
    },
    "openai": {"complete": "stop", "cut short": "length", "refused": "content_filter"},
}
NO_CHANGE = {"code": "", "skills": [], "summary": ""}
_DEFAULTS = {"reflect": {"issues": [], "children": []}, "patch": NO_CHANGE}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        response = self.server.respond(body)
        self.send_response(response.status_code)
        for header in response.headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(response.content)

    def log_message(self, *_):
        pass


class Script:
    """Replies by operator, in order. A function stays, and is given each prompt.

    A reply is JSON, text, `(text, ending)`, or an `httpx2.Response`.
    """

    def __init__(self, provider):
        self.provider = provider
        self.model = f"{provider}:scripted"
        self.bodies = []
        self.overrides = {}
        """Fields that every reply has in place of the usual ones."""
        self.prompts = defaultdict(list)
        self._replies = defaultdict(list)
        self._server = HTTPServer(("127.0.0.1", 0), _Handler)
        self._server.respond = self._handle
        Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.service = Service(self.url, retries=2)

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def on(self, operator, *replies):
        self._replies[operator] += replies

    def _handle(self, body):
        prompt = next(m["content"] for m in body["messages"] if m["role"] == "user")
        operator = next(_HEADINGS[line] for line in prompt.split("\n")[::-1] if line in _HEADINGS)
        self.bodies.append(body)
        self.prompts[operator].append(prompt)
        queue = self._replies[operator]
        reply = _DEFAULTS.get(operator, "") if not queue else queue[0]
        if callable(reply):
            reply = reply(prompt)
        elif queue:
            queue.pop(0)
        if isinstance(reply, httpx2.Response):
            return reply
        text, ending = reply if isinstance(reply, tuple) else (reply, "complete")
        text = text if isinstance(text, str) else json.dumps(text)
        envelope = self._envelope(text, _STOPS[self.provider][ending])
        return httpx2.Response(200, json=envelope | self.overrides)

    def _envelope(self, text, stop):
        if self.provider == "anthropic":
            usage = {"input_tokens": 20, "cache_read_input_tokens": 80, "output_tokens": 10}
            content = [{"type": "text", "text": text}]
            return {
                "id": "m",
                "type": "message",
                "content": content,
                "stop_reason": stop,
                "usage": usage,
            }
        details = {"cached_tokens": 80}
        usage = {"prompt_tokens": 100, "completion_tokens": 10, "prompt_tokens_details": details}
        choice = {
            "index": 0,
            "finish_reason": stop,
            "message": {"role": "assistant", "content": text},
        }
        return {"id": "c", "object": "chat.completion", "choices": [choice], "usage": usage}


def http_error(status, message="no", **details):
    error = {"error": {"type": "error", "message": message, **details}}
    return httpx2.Response(status, json=error, headers={"retry-after-ms": "1"})


def draft(*skills):
    """Each skill is its code and the item of which it gets `count`."""
    declared = []
    for code, item in skills:
        name = code.split("function ")[1].split("(")[0]
        contract = {"amount": "count", "effects": [{"names": [item]}] if item else []}
        declared.append({"name": name, "description": f"Gets {item}.", "contract": contract})
    code = "\n".join(code for code, _ in skills)
    return {"code": code, "skills": declared, "summary": f"new {declared[-1]['name']}"}


def blame(*, issue=None, child=None, weight=0.9):
    found = {"type": "other", "magnitude": 0.8, "direction": issue, "evidence": "", "fix": ""}
    children = [{"skill": child, "weight": weight, "feedback": "it fell short"}] if child else []
    return {"issues": [found] if issue else [], "children": children}


def system_of(body):
    return body["system"][0]["text"] if "system" in body else body["messages"][0]["content"]


def schema_of(body):
    form = body.get("output_config", {}).get("format") or body.get("response_format", {})
    return form.get("json_schema", form).get("schema")
