"""Lets tests share the sandbox's worker processes, as starting one costs more than most tests."""

import json
import threading

from sandbox.process import Worker

_MOST_IDLE = 4
_idle = []
_lock = threading.Lock()


class WarmWorker:
    """Stands in for a `Worker`. One that is closed with no job under way serves the next test."""

    def __init__(self, game):
        self._key, self._unanswered, self._is_closed = json.dumps(game), 0, False
        with _lock:
            found = next((row for row in _idle if row[0] == self._key), None)
            if found:
                _idle.remove(found)
        self._worker = found[1] if found else Worker(game)

    @property
    def alive(self):
        return not self._is_closed and self._worker.alive

    def send(self, key, link, jobs):
        with _lock:
            if self._is_closed:
                return
            self._unanswered += len(jobs)
        self._worker.send(key, link, jobs)

    def receive(self):
        answer = None if self._is_closed else self._worker.receive()
        if answer and "spent" not in answer:
            self._unanswered -= 1
        return answer

    def close(self):
        with _lock:
            if self._is_closed:
                return
            self._is_closed = True
            if self._unanswered or not self._worker.alive:
                self._worker.close()
            else:
                _idle.append((self._key, self._worker))
        close_idle(keep=_MOST_IDLE)


def close_idle(keep=0):
    with _lock:
        while len(_idle) > keep:
            _idle.pop(0)[1].close()
