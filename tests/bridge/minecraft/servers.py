"""The test server, and the remote console through which tests set a scene on any server."""

import signal
import socket
import struct
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from analyzer.game.data import game_data

VERSION = "1.19.4"
MODULES = Path(__file__).parents[3] / "node_modules"
_MAIN = Path(__file__).parent / "server" / "main.js"
_COMMAND, _LOGIN = 2, 3
_ANSWER_SECONDS = 60


@dataclass
class Server:
    """A running server whose world is the default superflat one."""

    host: str = "127.0.0.1"
    port: int = 0
    rcon_port: int = 0
    password: str = field(default="", repr=False)
    _one_at_a_time: threading.Lock = field(default_factory=threading.Lock, repr=False)

    @property
    def address(self):
        return f"{self.host}:{self.port}"

    def command(self, *lines):
        """Gives the answer to the last line."""
        address = (self.host, self.rcon_port)
        with self._one_at_a_time, socket.create_connection(address, _ANSWER_SECONDS) as console:
            assert _ask(console, _LOGIN, self.password) is not None, "wrong RCON password"
            for line in lines:
                answer = _ask(console, _COMMAND, line)
                assert not answer.startswith("Unknown"), f"{line}: {answer}"
        return answer


class Squid(Server):
    """flying-squid on loopback. Started again after `kill`, it has a new world on the same port."""

    def start(self):
        with tempfile.TemporaryDirectory() as folder:
            extract = Path(folder, "game.json")
            extract.write_text(game_data(VERSION).json_text, encoding="utf-8")
            self._process = subprocess.Popen(
                ["node", _MAIN, extract, str(self.port)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            ports = next(line for line in self._process.stdout if line.startswith("ports "))
        self.port, self.rcon_port = map(int, ports.split()[1:])
        return self

    def heard(self, player):
        """What the player last said, once."""
        return self.command(f"heard {player}")

    @contextmanager
    def frozen(self):
        """The server stands still, as one that lags."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


def _ask(console, kind, text):
    body = text.encode() + b"\0\0"
    console.sendall(struct.pack("<iii", 8 + len(body), 1, kind) + body)
    with console.makefile("rb") as stream:
        (length,) = struct.unpack("<i", stream.read(4))
        reply = stream.read(length)
    (request,) = struct.unpack_from("<i", reply)
    return reply[8:-2].decode() if request == 1 else None
