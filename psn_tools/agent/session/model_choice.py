"""Opens the model that `--model` names. An SDK is imported only if it is the one."""

from __future__ import annotations

from pathlib import Path

from analyzer.errors import PsnError
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from psn_tools.agent.concepts.domain import Domain
from psn_tools.agent.concepts.operators import Model
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.models.chat import Chat, Service
from psn_tools.agent.models.language_model import LanguageModel
from psn_tools.agent.models.noisy import NoisyModel
from psn_tools.agent.models.prompting import system_prompt
from psn_tools.agent.models.replayed import ReplayedModel


def open_model(
    options: LearnOptions, domain: Domain, host: HostSettings, service: Service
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
    system = system_prompt(domain.briefing, profile(host).api_text())
    return LanguageModel(_chat(provider, name, service), system, service.max_tokens)


def _chat(provider: str, name: str, service: Service) -> Chat:
    if provider == "anthropic" and name:
        from psn_tools.agent.models.anthropic_chat import AnthropicChat

        return AnthropicChat(name, service)
    if provider == "openai" and name:
        try:
            from psn_tools.agent.models.openai_chat import OpenAiChat
        except ModuleNotFoundError:
            raise PsnError("openai models need the extra: install psn-tools[openai]") from None
        return OpenAiChat(name, service)
    raise PsnError("--model must be symbolic, anthropic:ID, openai:ID or replay:RUN")
