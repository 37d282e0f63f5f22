"""YAML with every scalar read as a string, since `no`, `on` and `007` are labels and values here."""

from collections.abc import Iterator
from typing import Any

from mondegreen.errors import DataError
from mondegreen.formats.json_files import read_json_document
from mondegreen.formats.native import to_list
from mondegreen.formats.source import get_display_name
from mondegreen.formats.text_files import get_suffix, read_text

MAX_DEPTH = 50
MAX_ALIASED_SIZE = 5_000_000
_NODE_SIZE = 10


class YamlMapping(dict[str, Any]):
    """A mapping that records the line number of each value. A key with no value is omitted."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}


def read_yaml_documents(path: str) -> list[Any]:
    """Return the non-empty documents of the YAML or JSON file at `path`."""
    if get_suffix(path) == ".json":
        return [read_json_document(path)]
    import yaml

    # The parser's events, and not `yaml.load`: that keeps no lines, bounds no alias, and overflows the C stack.
    events = yaml.parse(read_text(path), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    name = get_display_name(path)
    builder = _DocumentBuilder(name, events)
    try:
        documents = [
            builder.build_node(next(events), 0) for event in events if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = "check the quotes, and indent with spaces"
        raise DataError(f"{name}, line {line}: not YAML: {error.problem}; {hint}") from None
    except yaml.YAMLError as error:
        raise DataError(f"{name}: not YAML: {str(error).splitlines()[0]}; remove it") from None
    return [document for document in documents if document]


def get_node_location(path: str, node: object) -> str:
    """Return `path` with the line number of `node`, if that is known."""
    return f"{get_display_name(path)}, line {node.line}" if isinstance(node, YamlMapping) else get_display_name(path)


def is_true(flag: str | bool) -> bool:
    word = str(flag).lower()
    if word not in {"true", "yes", "on", "false", "no", "off"}:
        raise ValueError(f'"{flag}" is neither true nor false; write one of those')
    return word in {"true", "yes", "on"}


class _DocumentBuilder:
    def __init__(self, name: str, events: Iterator[Any]) -> None:
        self._name, self._events = name, events
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = self._aliased_size = 0

    def build_node(self, event: Any, depth: int) -> Any:
        event_type, size_before = type(event).__name__, self._size
        if depth > MAX_DEPTH:
            raise self._build_error(event, f"nested deeper than the limit of {MAX_DEPTH}; flatten it")
        if event_type == "AliasEvent":
            return self._resolve_alias(event)
        self._size += _NODE_SIZE
        node: Any
        if event_type == "ScalarEvent":
            self._size += len(event.value)
            node = event.value
        elif event_type == "SequenceStartEvent":
            node = [self.build_node(item, depth + 1) for item in self._iter_child_events()]
        else:
            node = self._build_mapping(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = node, self._size - size_before
        return node

    def _iter_child_events(self) -> Iterator[Any]:
        while not type(event := next(self._events)).__name__.endswith("EndEvent"):
            yield event

    def _build_mapping(self, start: Any, depth: int) -> YamlMapping:
        mapping = YamlMapping(start.start_mark.line + 1)
        for key_event in self._iter_child_events():
            key = self.build_node(key_event, depth + 1)
            if not isinstance(key, str):
                raise self._build_error(
                    key_event, "a key is not plain text; put quotes around text that opens with { or ["
                )
            if key in mapping.lines:
                raise self._build_error(key_event, f'the key "{key}" occurs twice; merge the two')
            event = next(self._events)
            value = self.build_node(event, depth + 1)
            # The text of a "|" block starts on the line after it.
            mapping.lines[key] = event.start_mark.line + 1 + (getattr(event, "style", None) == "|")
            if key == "<<":
                for base in to_list(value):
                    mapping.update({**base, **mapping} if isinstance(base, dict) else {})
            elif value != "":
                mapping[key] = value
        return mapping

    def _resolve_alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._build_error(
                event, f"*{event.anchor} refers to nothing before it; put quotes around it if it is text"
            )
        node, size = self._anchors[event.anchor]
        self._size += size
        self._aliased_size += size
        if self._aliased_size > MAX_ALIASED_SIZE:
            raise self._build_error(
                event, f"aliases repeat over the limit of {MAX_ALIASED_SIZE:,} characters; use fewer"
            )
        return node

    def _build_error(self, event: Any, cause: str) -> DataError:
        return DataError(f"{self._name}, line {event.start_mark.line + 1}: {cause}")
