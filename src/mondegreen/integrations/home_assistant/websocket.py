"""Read a home over Home Assistant's WebSocket API, and follow its changes."""

import contextlib
import json
import logging
import os
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from mondegreen.catalog.schema import MAX_VALUE_LENGTH
from mondegreen.errors import MondegreenError, UsageError
from mondegreen.integrations.home_assistant.home import Area, Entity, Floor, Home, Satellite

TOKEN_VARIABLE = "HASS_TOKEN"
_TIMEOUT_SECONDS = 20
_RETRY_INTERVAL_SECONDS = 2
# Entities without a unique id are in no registry, so no event announces a change to them.
_REFRESH_INTERVAL_SECONDS = 60
# A state gets its new name shortly after the registry event, and one edit often causes several events.
_DEBOUNCE_SECONDS = 0.3
_MAX_MESSAGE_BYTES = 256 << 20
_CHANGE_EVENTS = (
    *(f"{registry}_registry_updated" for registry in ("entity", "device", "area", "floor")),
    "homeassistant_started",
)

log = logging.getLogger(__name__)
# At the debug level, the library logs every frame, and the first frame holds the token.
_frame_log = logging.Logger("websockets.client", logging.CRITICAL + 1)


class HomeUnreachableError(MondegreenError):
    """Home Assistant does not answer, which a restart explains."""


def fetch_home(url: str) -> Home:
    """Return the current home of the Home Assistant at `url`."""
    with _open_session(url) as session:
        return session.fetch_home()


def watch_home(url: str, on_home: Callable[[Home], None]) -> None:
    """Call `on_home` with the home at `url` after every change. Never returns, and reconnects when it must."""
    last_error = None
    while True:
        try:
            with _open_session(url) as session:
                for event_type in _CHANGE_EVENTS:
                    session.send_command("subscribe_events", event_type=event_type)
                while True:
                    on_home(session.fetch_home())
                    last_error = None
                    session.wait_for_change()
        except MondegreenError as error:
            if str(error) != last_error:
                log.warning("%s. Keeping the last known home, and retrying.", last_error := str(error))
            # Home Assistant can ban an address after failed logins, so a rejected token is retried rarely.
            time.sleep(_RETRY_INTERVAL_SECONDS if isinstance(error, HomeUnreachableError) else 3_600)


@contextlib.contextmanager
def _open_session(url: str) -> Iterator[_Session]:
    if "@" in url or "?" in url:  # the message omits the URL, which may hold a secret
        raise UsageError(f"--home takes a URL with no user name or query; put the token in {TOKEN_VARIABLE}")
    if not (token := os.environ.get(TOKEN_VARIABLE, "").strip()):
        raise UsageError(f"{TOKEN_VARIABLE} is not set; set it to a Home Assistant administrator's long-lived token")
    try:
        parts = urlsplit(url)
        scheme = "wss" if parts.scheme in ("https", "wss") else "ws"
        endpoint = f"{scheme}://{parts.netloc}/api/websocket"
        options: dict[str, Any] = {"open_timeout": _TIMEOUT_SECONDS, "max_size": _MAX_MESSAGE_BYTES}
        with connect(endpoint, proxy=None, logger=_frame_log, **options) as connection:
            session = _Session(connection, url)
            session.authenticate_with(token)
            yield session
    except (OSError, WebSocketException, ValueError, LookupError, TypeError) as error:
        cause = str(error).replace(token, "...") or type(error).__name__
        raise HomeUnreachableError(f"{url}: cannot read the home from Home Assistant: {cause}") from None


class _Session:
    def __init__(self, connection: ClientConnection, url: str) -> None:
        self._connection, self._url = connection, url
        self._message_ids = count(1)
        self._has_change = False

    def authenticate_with(self, token: str) -> None:
        if self._receive_message()["type"] != "auth_required":
            raise ValueError("the server is not a Home Assistant")
        self._connection.send(json.dumps({"type": "auth", "access_token": token}))
        if self._receive_message()["type"] != "auth_ok":
            raise UsageError(f"{self._url}: Home Assistant rejected the token in {TOKEN_VARIABLE}; create a new one")

    def send_command(self, command_type: str, **fields: object) -> Any:
        """Return the result of the WebSocket command `command_type`."""
        message_id = next(self._message_ids)
        self._connection.send(json.dumps({"id": message_id, "type": command_type, **fields}))
        while (message := self._receive_message())["type"] != "result" or message["id"] != message_id:
            self._has_change = True
        if message["success"]:
            return message["result"]
        if message["error"]["code"] == "unauthorized":
            raise UsageError(f"{self._url}: the token in {TOKEN_VARIABLE} must belong to an administrator")
        raise ValueError(f"{command_type} failed with {message['error']['code']}")

    def wait_for_change(self) -> None:
        """Return after a burst of change events, or when a periodic refresh is due."""
        with contextlib.suppress(TimeoutError):
            if not self._has_change:
                self._receive_message(_REFRESH_INTERVAL_SECONDS)
            deadline = time.monotonic() + _TIMEOUT_SECONDS
            while time.monotonic() < deadline:
                self._receive_message(_DEBOUNCE_SECONDS)
        self._has_change = False

    def fetch_home(self) -> Home:
        config = self.send_command("get_config")
        if config.get("state", "RUNNING") != "RUNNING":  # most entities would be missing
            raise ValueError("it is starting or stopping")
        floors = {floor["floor_id"]: floor for floor in self.send_command("config/floor_registry/list")}
        areas = {area["area_id"]: area for area in self.send_command("config/area_registry/list")}
        devices = {device["id"]: device for device in self.send_command("config/device_registry/list")}
        exposed = self.send_command("homeassistant/expose_entity/list")["exposed_entities"]
        states = {state["entity_id"]: state["attributes"] for state in self.send_command("get_states")}
        exposed_ids = sorted(key for key in states if exposed.get(key, {}).get("conversation"))
        satellite_ids = sorted(key for key in states if key.startswith("assist_satellite."))
        entries = self.send_command("config/entity_registry/get_entries", entity_ids=exposed_ids + satellite_ids)

        def find_area(entry: dict[str, Any] | None) -> str | None:
            """An entity inherits its device's area, and a child device its parent's."""
            if not entry or entry.get("area_id"):
                return entry and areas.get(entry["area_id"], {}).get("name")  # type: ignore[return-value]
            return find_area(devices.get(entry.get("device_id") or entry.get("parent_device_id")))

        entities = (_build_entity(key, states[key], entries[key], find_area(entries[key])) for key in exposed_ids)
        return Home(
            entities=tuple(filter(None, entities)),
            areas=tuple(
                Area(**_get_names(area), floor=floors.get(area.get("floor_id"), {}).get("name"))
                for area in areas.values()
            ),
            floors=tuple(Floor(**_get_names(floor)) for floor in floors.values()),
            satellites=(
                *(Satellite(entity_id=key, area=find_area(entries[key])) for key in satellite_ids),
                *(
                    Satellite(device_id=key, area=area)
                    for key, device in devices.items()
                    if (area := find_area(device))
                ),
            ),
            language=config.get("language"),
        )

    def _receive_message(self, timeout: float = _TIMEOUT_SECONDS) -> Any:
        return json.loads(self._connection.recv(timeout))


def _build_entity(entity_id: str, attributes: Any, entry: Any, area: str | None) -> Entity | None:
    friendly_name = str(attributes.get("friendly_name") or entity_id.partition(".")[2].replace("_", " "))
    # A null alias stands for the entity's computed name, which for a device's entity can differ from this one.
    aliases = list(entry["aliases"]) if entry else []
    if not (names := _clean_names([friendly_name, *aliases])):
        return None
    is_registered = not entry or names[0] in aliases or (None in aliases and not entry.get("device_id"))
    return Entity(
        name=names[0],
        aliases=names[1:],
        entity_id=entity_id,
        area=area,
        device_class=attributes.get("device_class"),
        is_name_registered=is_registered,
    )


def _get_names(entry: Any) -> dict[str, Any]:
    return {"name": entry["name"], "aliases": _clean_names(sorted(entry.get("aliases", ())))}


def _clean_names(names: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.strip() for name in names if name and 0 < len(name.strip()) <= MAX_VALUE_LENGTH))
