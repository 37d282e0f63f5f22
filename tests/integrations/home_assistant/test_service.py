"""`--home` with a file, from the home's validation to the events that Home Assistant gets."""

import json
import socket

import msgspec
import pytest
from msgspec.structs import replace

import mondegreen
from mondegreen import MondegreenError
from mondegreen.cli.commands.serve import serve
from mondegreen.integrations.home_assistant.home import Entity, read_home_file
from mondegreen.integrations.home_assistant.source import read_home
from mondegreen.serving.home_service import HomeService


def build_service(model_path, source):
    service = HomeService(str(source), lambda names: mondegreen.load(model_path, catalog=names))
    service.load_model()
    return service


def send_text(service, text, **context):
    events = [reply.event() for reply in service.build_replies(text, context)]
    return [
        (event.data.get("name"), {e["name"]: e["value"] for e in event.data.get("entities", ())}) for event in events
    ]


def test_the_model_has_the_home_and_the_extra_data(home_model_path):
    model = mondegreen.load(home_model_path)
    assert {"HassTurnOn", "HassShoppingListAddItem", "FeedPet"} <= set(model.info()["intents"])
    assert "OutOfScope" not in model.info()["intents"]
    assert model.knows("name", "Island Pendant")


def test_a_changed_home_needs_no_training_and_keeps_conversations(home_model_path, home, tmp_path):
    (path := tmp_path / "home.json").write_bytes(msgspec.json.encode(home))
    service = build_service(home_model_path, path)
    assert send_text(service, "close the garden hose") == [(None, {})]
    kettle = {"name": "Kettle", "domain": "switch"}
    assert send_text(service, "turn on the kettle", conversation_id="a") == [("HassTurnOn", kettle)]
    entities = (*home.entities, Entity(entity_id="valve.hose", name="Garden Hose"))
    path.write_bytes(msgspec.json.encode(replace(home, entities=entities)))
    assert service.load_model().knows("name", "Garden Hose")
    assert send_text(service, "turn it off", conversation_id="a") == [("HassTurnOff", kettle)]
    assert send_text(service, "close the garden hoes") == [("HassTurnOff", {"name": "Garden Hose", "domain": "valve"})]
    (intent,) = service.build_replies("turn on the 7 7 toaster", {})
    assert "7 * 7" not in (intent.text or "")


def test_a_server_starts_before_home_assistant_does(home_model_path, monkeypatch, caplog):
    monkeypatch.setenv("HASS_TOKEN", "secret-token")
    monkeypatch.setattr("mondegreen.serving.home_service.watch_home", lambda url, on_home: None)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        service = build_service(home_model_path, f"http://127.0.0.1:{unused.getsockname()[1]}")
    assert send_text(service, "turn on the kettle") == [(None, {})]
    assert send_text(service, "what time is it") == [("HassGetCurrentTime", {})]
    assert ("Serving without devices" in caplog.text, "secret-token" in caplog.text) == (True, False)


@pytest.mark.parametrize(
    ("url", "cause"),
    [("http://127.0.0.1:0", "HASS_TOKEN is not set"), ("http://me:secret@127.0.0.1:0", "no user name")],
)
def test_the_token_must_be_in_the_environment(url, cause, monkeypatch):
    monkeypatch.delenv("HASS_TOKEN", raising=False)
    with pytest.raises(MondegreenError, match=cause) as raised:
        read_home(url)
    assert "secret" not in str(raised.value)


def test_workers_cannot_share_conversations(tmp_path):
    with pytest.raises(MondegreenError, match="leave out --workers"):
        serve(tmp_path / "home.mdg", workers=2, home="home.json")


def test_an_area_is_found_in_any_letter_case_and_by_an_alias(tmp_path):
    (path := tmp_path / "home.yaml").write_text(
        "areas: [{name: Den, aliases: [snug]}]\n"
        "entities: [{entity_id: light.a, name: A, area: DEN}, {entity_id: light.b, name: B, area: snug}]"
    )
    assert [entity.area for entity in read_home_file(str(path)).entities] == ["Den", "Den"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"name": ["lamp"]}, "not a home"),
        ({"entities": [{"entity_id": "lamp", "name": "Lamp"}]}, "entity_id"),
        ({"entities": [{"entity_id": "light.a", "name": "Lamp", "area": "Den"}]}, 'the area "Den" is not among'),
    ],
)
def test_a_bad_home_file_is_named_with_its_cause(tmp_path, content, cause):
    (path := tmp_path / "home.json").write_text(json.dumps(content))
    with pytest.raises(MondegreenError, match=f"home.json: .*{cause}"):
        read_home(str(path))
