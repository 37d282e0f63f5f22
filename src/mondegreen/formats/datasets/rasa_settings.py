"""What a Rasa bot's `config.yml` and `domain.yml` say about the parse data that the bot expects."""

import zoneinfo
from typing import Any

import msgspec
from msgspec import Struct

from mondegreen.formats.source import Source

_DEFAULT_DIMENSIONS = ("number", "amount-of-money", "time", "duration")
_DEFAULT_FALLBACK_THRESHOLD = 0.3


class RasaSettings(Struct, omit_defaults=True):
    """Stored in the model as `info()["rasa"]`, for the server."""

    intents: list[str] = []
    """Those of the domain, which include the ones that only buttons send."""
    dimensions: list[str] = []
    """Duckling's."""
    locale: str | None = None
    timezone: str | None = None
    past_extents: dict[str, list[str]] = {}
    """For each intent, whether a "point" or a "period" with no year is in the past."""
    period_phrase: str = ""
    """The period that the examples have most often, such as "last month"."""
    period_intents: list[str] = []
    """The intents whose examples have a period."""


class _Component(Struct):
    name: str
    dimensions: list[str] | None = None
    locale: str | None = None
    timezone: str | None = None
    threshold: float = _DEFAULT_FALLBACK_THRESHOLD


class SettingsReader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.language = "en"
        self._entities: set[str] = set()
        self._intents: set[str] = set()
        self._duckling: list[_Component] = []

    def add_document(self, document: Any) -> None:
        if "pipeline" in document or "recipe" in document or "policies" in document:
            self._source.add_language(document.get("language"))
            self.language = document.get("language") or self.language
        pipeline = document.get("pipeline")
        for step in pipeline if isinstance(pipeline, list) else ():
            self._add_component(step)
        for key, names in (("entities", self._entities), ("intents", self._intents)):
            for item in document.get(key) or ():
                names.update([item] if isinstance(item, str) else item)
        for key in ("responses", "stories", "rules", "forms"):
            if key in document:
                self._source.add_note("not language understanding, so left to Rasa", key)

    def build_settings(self) -> RasaSettings:
        """Return the settings of all the documents, without those that come from the examples."""
        settings = RasaSettings(sorted(self._intents))
        defaults = [name for name in _DEFAULT_DIMENSIONS if name in self._entities] or _DEFAULT_DIMENSIONS
        for component in self._duckling:
            settings.dimensions = list(dict.fromkeys([*settings.dimensions, *(component.dimensions or defaults)]))
            settings.locale = component.locale and component.locale.replace("_", "-")
            settings.timezone = component.timezone
        return settings

    def _add_component(self, step: Any) -> None:
        name = step["name"]
        if "Spacy" in name and "Entity" in name:
            self._source.add_note("entities from spaCy are not carried over; annotate some examples of them")
        elif "Duckling" in name or "FallbackClassifier" in name:
            options = {key: value for key, value in step.items() if value not in (None, "", "null", "~")}
            component = msgspec.convert(options, _Component, strict=False)
            if not 0 <= component.threshold <= 1:
                raise ValueError(f"the threshold of {name} is {component.threshold}; give a probability from 0 to 1")
            if component.timezone and component.timezone not in zoneinfo.available_timezones():
                raise ValueError(f'{name} has the unknown timezone "{component.timezone}"; give one like Europe/Rome')
            if "Duckling" in name:
                self._duckling.append(component)
            else:
                self._source.metadata.threshold = component.threshold
