"""Maturity gating: the more reliable a skill, the less often blame changes it."""

from __future__ import annotations

import math

from psn_tools.agent.concepts.options import LearnOptions


def patch_probability(value: float, options: LearnOptions) -> float:
    if not options.gating:
        return 1.0
    sigmoid = (1 + math.tanh(options.gamma * (options.maturity - value) / 2)) / 2
    return (1 - options.epsilon) * sigmoid + options.epsilon
