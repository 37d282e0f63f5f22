"""The argument of `--home`: the URL of a Home Assistant, or a file."""

import importlib.util
from typing import TYPE_CHECKING

from mondegreen.errors import UsageError

if TYPE_CHECKING:
    from mondegreen.integrations.home_assistant.home import Home


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://", "ws://", "wss://"))


def check_dependencies() -> None:
    """Raise `UsageError` unless the packages that `--home` needs are installed."""
    if not all(map(importlib.util.find_spec, ("home_assistant_intents", "websockets"))):
        raise UsageError("--home needs the extra [train] or [serve]; install mondegreen[serve]")


def read_home(source: str) -> Home:
    """Return the home at the URL or in the file `source`."""
    check_dependencies()
    from mondegreen.integrations.home_assistant.home import read_home_file
    from mondegreen.integrations.home_assistant.websocket import fetch_home

    return fetch_home(source) if is_url(source) else read_home_file(source)
