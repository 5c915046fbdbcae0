"""Opens the model that a run's settings name."""

from __future__ import annotations

from pathlib import Path

from analyzer.errors import PsnError
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from psn_tools.agent.concepts.domain import Domain
from psn_tools.agent.concepts.operators import OPERATORS, Model
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.models.chat import Chat, Sampling, Service
from psn_tools.agent.models.language_model import LanguageModel
from psn_tools.agent.models.noisy import NoisyModel
from psn_tools.agent.models.paid import KeepingChat, PaidReplies
from psn_tools.agent.models.prompting import system_prompts
from psn_tools.agent.models.providers import open_chat
from psn_tools.agent.models.replayed import ReplayedModel


def open_model(
    options: LearnOptions, domain: Domain, host: HostSettings, service: Service, paid: PaidReplies
) -> Model:
    provider, _, name = options.model.partition(":")
    if service.base_url and provider in ("symbolic", "replay"):
        raise PsnError(f"--model {provider} uses no server; name a model, or leave out --base-url")
    if options.model == "symbolic":
        noisy = NoisyModel(domain.symbolic, options.noise, profile(host).primitives)
        return noisy if options.noise else domain.symbolic
    if provider == "replay" and name:
        return ReplayedModel(Path(name))
    if options.noise:
        raise PsnError("noise is for the symbolic model only")
    return LanguageModel(
        _chats(options, service, paid),
        system_prompts(domain.briefing, profile(host).api_text(), domain.goal_kinds),
        service.max_tokens,
        options.request_tokens,
        options.context,
    )


def _chats(options: LearnOptions, service: Service, paid: PaidReplies) -> dict[str, Chat]:
    """A chat for each operator.

    All share a provider and a server, so that a key goes to one place.
    """
    provider = options.model.partition(":")[0]
    models = {}
    for operator in OPERATORS:
        own = vars(options)[f"{operator}_model"]
        models[operator] = (
            f"{provider}:{own.removeprefix(f'{provider}:')}" if own else options.model
        )
    sampling = Sampling(options.temperature, options.effort, options.plain_json)
    chats = {model: open_chat(model, service, sampling) for model in set(models.values())}
    return {operator: KeepingChat(chats[model], paid) for operator, model in models.items()}
