"""The Home Assistant agent of a server, rebuilt whenever the model or the home changes."""

import logging
import threading
from collections.abc import Callable, Mapping
from typing import Any

from wyoming.event import Eventable
from wyoming.intent import NotRecognized

from mondegreen.inference.model import Model
from mondegreen.integrations.home_assistant.agent import ConversationMemory, HomeAgent
from mondegreen.integrations.home_assistant.home import Home
from mondegreen.integrations.home_assistant.source import is_url, read_home
from mondegreen.integrations.home_assistant.targets import Refusal
from mondegreen.integrations.home_assistant.templates import load_templates
from mondegreen.integrations.home_assistant.websocket import HomeUnreachableError, watch_home
from mondegreen.serving.wyoming_intents import THRESHOLD, build_intent, build_intents

log = logging.getLogger(__name__)


class HomeService:
    """`source` is the argument of `--home`. `load` returns the model with a given catalog over its own."""

    def __init__(self, source: str, load: Callable[[dict[str, Any]], Model]) -> None:
        self._source, self._load = source, load
        self._memory, self._lock = ConversationMemory(), threading.Lock()
        self._home, self._version = Home(()), 0
        if is_url(source):
            try:
                self._home = read_home(source)
            except HomeUnreachableError as error:  # after a power cut, this server may start first
                log.warning("%s. Serving without devices until it answers.", error)
            threading.Thread(target=watch_home, args=(source, self._set_home), daemon=True).start()

    def get_version(self) -> int:
        """Return a number that changes whenever a live home does."""
        return self._version

    def load_model(self) -> Model:
        """Rebuild the agent, and return its model, whose catalog holds the home's current names."""
        home = self._home if is_url(self._source) else read_home(self._source)
        model_info = self._load({}).info()
        templates = load_templates(model_info["language"])
        catalog = home.build_catalog(templates.requirements)
        model = self._load({slot: entry for slot, entry in catalog.items() if slot in model_info["slots"]})
        self._agent = HomeAgent(model, home, templates, self._memory)
        self._has_custom_intents = not templates.intents.intents.keys() >= set(model_info["intents"])
        return model

    def build_replies(self, text: str, context: Mapping[str, object]) -> list[Eventable]:
        """Return the intents for `text`, or one refusal. `context` is that of the Wyoming event."""
        agent = self._agent
        try:
            with self._lock:
                commands = agent.handle_text(text, context)
        except Refusal as refusal:
            if self._has_custom_intents:
                result = agent.model.parse(text)
                is_custom = agent.templates.intents.intents.keys().isdisjoint(item.name for item in result.intents)
                if (
                    is_custom
                    and result.confidence >= THRESHOLD
                    and (intents := build_intents(result, text, agent.templates.language))
                ):
                    return [*intents]
            return [NotRecognized(agent.render_refusal(refusal))]
        return [build_intent(command.intent, command.slots, command.response) for command in commands]

    def _set_home(self, home: Home) -> None:
        if home != self._home:
            self._home, self._version = home, self._version + 1
