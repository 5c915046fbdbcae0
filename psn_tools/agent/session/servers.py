"""Sends a resumed run to the servers that it used before, or asks where they are."""

from __future__ import annotations

import os
from dataclasses import replace
from urllib.parse import urlsplit, urlunsplit

from analyzer.errors import PsnError
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.models.chat import Service
from psn_tools.agent.store.checkpoint import Checkpoint, Endpoint
from psn_tools.games import Connection

# Each provider's own server, and the variable with which its SDK is pointed elsewhere.
_PROVIDERS = {
    "anthropic": ("https://api.anthropic.com", "ANTHROPIC_BASE_URL"),
    "openai": ("https://api.openai.com/v1", "OPENAI_BASE_URL"),
}


def endpoint_of(url: str) -> Endpoint:
    """The URL without its user, password and query, any of which can be a credential."""
    parts = urlsplit(url)
    bare = urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], parts.path, "", ""))
    return Endpoint(bare.rstrip("/"), needs_credential="@" in parts.netloc or bool(parts.query))


def resumed_service(options: LearnOptions, stored: Endpoint | None, service: Service) -> Service:
    """The service of a run that has begun. A URL that the user gives now is taken as it is."""
    provider = _PROVIDERS.get(options.model.partition(":")[0])
    if provider is None or service.base_url:
        return service
    default, variable = provider
    if stored is None:
        raise PsnError(
            "this run did not record its model's server. Name it once with --base-url; "
            f"the provider's own is {default}"
        )
    if named := os.environ.get(variable):
        if endpoint_of(named).url != stored.url:
            raise PsnError(
                f"this run's model is at {stored.url}, but {variable} names "
                f"{endpoint_of(named).url}. Choose one with --base-url"
            )
        return replace(service, base_url=named)
    if stored.needs_credential:
        raise PsnError(
            f"this run's model is at {stored.url}, with a credential in the URL that was not "
            "stored. Give the whole URL with --base-url"
        )
    return replace(service, base_url=stored.url)


def connection_for(
    options: LearnOptions, resumed: Checkpoint | None, given: Connection | None
) -> Connection | None:
    """How the bot joins its Minecraft server. None in every other environment."""
    if options.env != "minecraft":
        return None
    connection = given or (resumed.connection if resumed else Connection())
    if connection is None:
        raise PsnError(
            "this run did not record its Minecraft server. Name it once with --server, "
            "and with --username and --auth if it needs them"
        )
    return connection
