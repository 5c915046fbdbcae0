"""Says where figures come from, wherever they are shown."""

from __future__ import annotations

from collections.abc import Sequence

from psn_tools.agent.concepts.options import LearnOptions

_PLACES = {
    "sandbox": "a simulation of Minecraft",
    "minecraft": "Minecraft",
    "crafter": "Crafter",
}


def setting(options: LearnOptions) -> str:
    noise = f" with simulated noise {options.noise:g}" if options.noise else ""
    return f"Model {options.model}{noise}, in {_PLACES[options.env]}, seed {options.seed}"


def caveat(runs: Sequence[LearnOptions]) -> str:
    """The warning on figures that come from a scripted model or a simulated game, if any do."""
    sentences = []
    if any(options.model == "symbolic" for options in runs):
        noisy = any(options.noise for options in runs)
        mistakes = ", whose mistakes are simulated" if noisy else ""
        sentences.append(f"Not from an LLM: the symbolic model is a script{mistakes}.")
    if any(options.env == "sandbox" for options in runs):
        sentences.append("The world is a simulation, not Minecraft.")
    if sentences:
        sentences.append("These figures are not comparable with the paper's.")
    return " ".join(sentences)
