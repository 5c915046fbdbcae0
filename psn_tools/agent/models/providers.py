"""Opens a chat with the provider that a model's name begins with. Only its SDK is imported."""

from __future__ import annotations

from analyzer.errors import PsnError
from psn_tools.agent.models.chat import Chat, Sampling, Service


def open_chat(model: str, service: Service, sampling: Sampling | None = None) -> Chat:
    """Opens a chat with `model`, which is `anthropic:ID` or `openai:ID`."""
    provider, _, name = model.partition(":")
    if provider == "anthropic" and name:
        from psn_tools.agent.models.anthropic_chat import AnthropicChat

        return AnthropicChat(name, service, sampling or Sampling())
    if provider == "openai" and name:
        try:
            from psn_tools.agent.models.openai_chat import OpenAiChat
        except ModuleNotFoundError:
            raise PsnError("openai models need the extra: install psn-tools[openai]") from None
        return OpenAiChat(name, service, sampling or Sampling())
    raise PsnError("--model must be symbolic, anthropic:ID, openai:ID or replay:RUN")
