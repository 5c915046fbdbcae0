"""The `Environment` of a real Minecraft server."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from analyzer.errors import PsnError
from analyzer.hosts.profile import Host
from analyzer.hosts.registry import primitives_module
from analyzer.program import Program
from bridge.minecraft.joining import Login
from bridge.minecraft.node_process import NodeProcess, ProcessLostError, ProcessStuckError
from bridge.minecraft.packages import find_modules, find_node
from sandbox.link import link
from sandbox.outcomes import read_run, read_state
from sandbox.runs import Failure, Run, State
from sandbox.world import World, world_from_json

_RETRY_SECONDS = 2


class MinecraftEnvironment:
    """A bot that joins on first use, and joins again after whatever made it leave.

    `time_limit` is for one run. `patience` is how long a stuck Node process, or a server that
    has gone away, gets to come back. Both are in seconds.
    """

    def __init__(
        self,
        host: Host,
        server: str = "localhost:25565",
        *,
        username: str = "psn",
        auth: str = "offline",
        time_limit: float = 600,
        patience: float = 30,
        modules: Path | None = None,
    ) -> None:
        if host.game is None:
            raise PsnError(f"skills for the {host.name} host cannot run in Minecraft")
        self._login = Login(server, host.game_version, username, auth)
        self._host = {
            "module": primitives_module(host.name),
            "itemAliases": dict(host.game.item_aliases),
            "blockAliases": dict(host.game.block_aliases),
        }
        self._time_limit = time_limit
        self._patience = patience
        self._modules = modules
        self._process: NodeProcess | None = None
        self._has_joined = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        """The id of the Node process, while there is one."""
        return self._process.pid if self._process else None

    def observe(self) -> State:
        return read_state(self._ask("observe"))

    def situation(self) -> World:
        return world_from_json(self._ask("situation"))

    def run(self, program: Program, skill: str, args: Sequence[Any] = ()) -> Run:
        linked = link(program, skill)
        job = {"link": json.loads(linked.text), "args": list(args), "seconds": self._time_limit}
        process, start = self._joined()
        try:
            report = process.request("run", job)
        except ProcessStuckError as error:
            self.close()
            return Run("limit", start, error=Failure("Limit", str(error)))
        except ProcessLostError as error:
            self.close()
            failure = Failure("Interrupted", str(error))
            return Run("error", start, error=failure, interruption="crashed")
        if not report["sound"]:
            self.close()
        return read_run(report, linked, start)

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def _ask(self, question: str) -> Any:
        try:
            return self._joined()[0].request(question)
        except ProcessLostError as error:
            raise PsnError(f"{self._login.server}: the bot's process was lost: {error}") from None

    def _joined(self) -> tuple[NodeProcess, State]:
        """A process whose bot is in the game. Only a server that was there before is waited for."""
        deadline = time.monotonic() + (self._patience if self._has_joined else 0)
        while self._process is None or (state := self._state(self._process)) is None:
            self.close()
            if problem := self._join():
                self.close()
                if time.monotonic() >= deadline:
                    raise PsnError(problem)
                time.sleep(_RETRY_SECONDS)
        self._has_joined = True
        return self._process, state

    @staticmethod
    def _state(process: NodeProcess) -> State | None:
        try:
            state = process.request("state")
        except ProcessLostError:
            return None
        return read_state(state) if state else None

    def _join(self) -> str | None:
        """Starts a process and joins the server. Gives what went wrong, if anything did."""
        node, modules = self._programs
        self._process = NodeProcess(node, "main.js", modules, self._patience)
        try:
            refusal = self._enter(self._process)
        except ProcessLostError as error:
            return f"{self._login.server}: the bot could not start: {error}"
        if refusal:
            return self._login.explain(refusal["problem"], refusal["detail"])
        if self._state(self._process) is None:
            return f"{self._login.server}: the bot died or was kicked as soon as it joined"
        return None

    def _enter(self, process: NodeProcess) -> Any:
        """Pings, signs in and joins, in that order. Gives the refusal, if there is one."""
        login = self._login.to_json()
        if refusal := process.request("ping", login):
            return refusal
        answer = self._login.sign_in(*self._programs, self._patience)
        if "problem" in answer:
            return answer
        return process.request("join", {"login": login, "host": self._host, **answer})

    @cached_property
    def _programs(self) -> tuple[str, Path]:
        return find_node(), find_modules(self._modules or os.environ.get("PSN_NODE_MODULES"))
