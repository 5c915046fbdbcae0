"""What the gate's feedback is worth to a real, weak LLM. It is too slow for CI.

    pip install torch transformers
    python -m benchmarks.weak_model REPLIES.json [--held-out] [--show]

REPLIES.json keeps each reply by its prompt, so a second run asks only where feedback has changed.
"""

import argparse
import json
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import psn_tools as psn

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
TASKS = tomllib.loads((Path(__file__).parent / "tasks/small.toml").read_text(encoding="utf-8"))
ROUNDS = ("First replies", "After one round of feedback", "After two rounds")
JUDGING_SEEDS = (101, 102, 103)
"""The gate tries none of them."""


@dataclass
class Attempt:
    name: str
    text: str
    goal: dict
    inventory: dict = field(default_factory=dict)
    nearby: dict = field(default_factory=dict)
    reply: str = ""
    feedback: str = ""
    works: bool = False

    def chat(self) -> list[dict[str, str]]:
        held = ", ".join(f"{count} {item}" for item, count in self.inventory.items())
        question = (
            f"Inventory: {held or 'empty'}\nNearby: {', '.join(self.nearby) or 'nothing'}\n"
            f"Task: {self.text}\nWrite async function {self.name}(bot)."
        )
        turns = [("system", TASKS["system"]), ("user", question)]
        turns += [("assistant", self.reply), ("user", self.feedback)] if self.reply else []
        return [{"role": role, "content": text} for role, text in turns]

    def world(self, seed: int) -> psn.World:
        return psn.World(
            seed, self.inventory, vitals={"food": 12}, terrain="calm", nearby=self.nearby
        )

    def submit(self, reply: str, gate: psn.Gate) -> None:
        """The gate knows the task's words and the start, but not the goal."""
        verdict = gate.check(reply, skills=[self.name], description=self.text, world=self.world(0))
        self.reply, self.feedback = reply, verdict.feedback
        self.works = all(self._meets_goal(verdict, self.world(seed)) for seed in JUDGING_SEEDS)

    def _meets_goal(self, verdict: psn.Verdict, world: psn.World) -> bool:
        run = psn.run(verdict.library, verdict.changes.put[0].name, world=world)
        goal = psn.Goal((self.goal["name"],), self.goal["count"], self.goal["kind"])
        return run.status == "ok" and goal.is_met_by(run, world)


@cache
def _model():
    from benchmarks.local_model import LocalModel

    return LocalModel(MODEL)


def replies_to(chats: list[list[dict[str, str]]], store: Path) -> list[str]:
    known = json.loads(store.read_bytes()) if store.exists() else {}
    keys = [json.dumps(chat) for chat in chats]
    if new := [key for key in keys if key not in known]:
        known |= zip(new, _model().replies(list(map(json.loads, new))), strict=True)
        store.write_text(json.dumps(known, indent=1), encoding="utf-8")
    return [known[key] for key in keys]


def summary(attempts: list[Attempt]) -> str:
    accepted = [each.works for each in attempts if not each.feedback]
    refused = [each.works for each in attempts if each.feedback]
    return (
        f"{sum(accepted) + sum(refused)} of {len(attempts)} do their job. "
        f"Accepted: {len(accepted)}, of which {accepted.count(False)} do not. "
        f"Refused: {len(refused)}, of which {sum(refused)} do."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replies", type=Path)
    parser.add_argument("--show", action="store_true", help="Print each reply and its feedback.")
    parser.add_argument("--rounds", type=int, choices=range(len(ROUNDS)), default=len(ROUNDS) - 1)
    parser.add_argument("--held-out", action="store_true", help="Use the other set of tasks.")
    arguments = parser.parse_args()
    tasks = TASKS["held-out" if arguments.held_out else "tasks"]
    pending = attempts = [Attempt(name, **task) for name, task in tasks.items()]
    with psn.Gate(psn.Library()) as gate:
        for title in ROUNDS[: arguments.rounds + 1]:
            replies = replies_to([each.chat() for each in pending], arguments.replies)
            for attempt, reply in zip(pending, replies, strict=True):
                attempt.submit(reply, gate)
                if arguments.show:
                    print(f"## {attempt.name}: works={attempt.works}\n{reply}\n{attempt.feedback}")
            print(f"{title}: {summary(attempts)}", flush=True)
            pending = [each for each in attempts if each.feedback]


if __name__ == "__main__":
    main()
