"""Where and as whom the bot joins, and what to do when it cannot."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_cache_path

from analyzer.errors import PsnError
from analyzer.game.data import VERSIONS
from bridge.minecraft.node_process import NodeProcess

AUTH_MODES = ("offline", "microsoft")
_DEFAULT_PORT = 25565


@dataclass(frozen=True)
class Login:
    server: str
    version: str
    username: str
    auth: str

    def __post_init__(self) -> None:
        self._address()
        if self.auth not in AUTH_MODES:
            raise PsnError(f"there is no auth {self.auth!r}; choose from {', '.join(AUTH_MODES)}")
        if self.auth == "offline" and not re.fullmatch(r"[A-Za-z0-9_]{1,16}", self.username):
            raise PsnError(f"the username {self.username!r} is not 1 to 16 letters, digits or _")

    def to_json(self) -> dict[str, Any]:
        host, port = self._address()
        return {"host": host, "port": port, "version": self.version, "username": self.username}

    def sign_in(self, node: str, modules: Path, patience: float) -> Mapping[str, Any]:
        """Gives the `session` for the bot, or the `problem` and its `detail`."""
        if self.auth == "offline":
            return {"session": None}
        folder = user_cache_path("psn") / "microsoft"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o700)
        except OSError as error:
            raise PsnError(f"{folder}: cannot keep the sign-in here: {error.strerror}") from None
        with closing(NodeProcess(node, "sign_in.js", modules, patience, confined=False)) as process:
            answer: Mapping[str, Any] = process.request(
                "signIn", {"username": self.username, "folder": str(folder)}
            )
        return answer

    def explain(self, problem: str, detail: str) -> str:
        """What to tell the user about one of the problems that js/connect.js names."""
        if problem == "version":
            return self._explain_version(detail)
        if problem == "unreachable":
            return (
                f"{self.server}: no Minecraft server answers ({detail}). Start the server, or open"
                " a world to LAN, and give its address as --server HOST:PORT."
            )
        if self.auth == "microsoft":
            advice = "Check that the account owns Minecraft: Java Edition and may join this server."
        else:
            advice = "A server with online-mode=true needs --auth microsoft."
        return f"{self.server}: {self.username} could not join ({detail}). {advice}"

    def _explain_version(self, reported: str) -> str:
        known = [
            version for version in re.findall(r"\d+(?:\.\d+)+", reported) if version in VERSIONS
        ]
        if known:
            advice = f"Pass --game-version {known[-1]}, or use a {self.version} server."
        else:
            advice = f"Use a server of one of these, with --game-version: {', '.join(VERSIONS)}."
        return (
            f"{self.server}: the server runs Minecraft {reported!r}, but the library is set to"
            f" {self.version}. {advice}"
        )

    def _address(self) -> tuple[str, int]:
        try:
            parts = urlsplit(f"//{self.server}")
            if parts.hostname and parts.netloc == self.server and parts.port != 0:
                return parts.hostname, parts.port or _DEFAULT_PORT
        except ValueError:
            pass
        raise PsnError(f"{self.server!r} is no server address; write HOST or HOST:PORT")
