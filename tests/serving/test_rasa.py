"""The contract of Rasa 3.6's `RasaNLUHttpInterpreter`, and of the code that reads its answer."""

import pytest
from answers import join_results
from servers import StubModel, build_result, build_slot, create_client


def post_message(client, text, token=None):
    """Send `text` as a bot does, check what a bot needs of the response, and return its parse data."""
    response = client.post("/model/parse", json={"token": token, "text": text, "message_id": "sender-1"})
    assert (response.status_code, response.headers["content-type"]) == (200, "application/json")
    message = response.json()
    assert isinstance(message["intent"]["name"], str)
    assert message["intent_ranking"][0] == message["intent"]
    return message


def get_labels(message):
    return message["intent"]["name"], [(entity["entity"], entity["value"]) for entity in message["entities"]]


@pytest.fixture(scope="module")
def client(typed_model):
    with create_client(typed_model) as client:
        yield client


def test_entities_index_the_text_that_was_sent(client):
    text = " 💡 Switch the lights on in the LOUNGE."
    message = post_message(client, text)
    assert get_labels(message) == ("lights_on", [("room", "living room")])
    assert message["text"] == text
    assert text[message["entities"][0]["start"] : message["entities"][0]["end"]] == "LOUNGE"
    assert post_message(client, [text, "call hugh"]) == message


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (build_result([]), ("nlu_fallback", [])),
        (build_result([], build_slot("food", "thai")), ("nlu_fallback", [("food", "thai")])),
        (build_result(["lights_off"], build_slot("room", None, "snug")), ("nlu_fallback", [("room", None)])),
        (build_result(["thanks+bye"]), ("thanks+bye", [])),
        (build_result(["thanks", "bye"]), ("thanks", [])),
    ],
)
def test_what_is_not_understood_is_a_fallback(result, expected):
    with create_client(StubModel(result)) as client:
        assert get_labels(post_message(client, "snug")) == expected


def test_a_role_is_split_from_its_entity():
    with create_client(StubModel(build_result(["travel"], build_slot("city:origin", "York")))) as client:
        for text in ("from york", '/travel{"city:origin": "York"}'):
            assert [(entity["entity"], entity["role"]) for entity in post_message(client, text)["entities"]] == [
                ("city", "origin")
            ]


@pytest.mark.parametrize("text", ["how many bags", "/faq/luggage@0.9", '{"hypotheses": ["how many bags"]}'])
def test_a_retrieval_intent_names_its_response(text):
    with create_client(StubModel(build_result(["faq/luggage"]))) as client:
        message = post_message(client, text)
    assert message["intent"]["name"] == "faq"
    assert message["response_selector"]["all_retrieval_intents"] == ["faq"]
    assert message["response_selector"]["faq"]["response"]["utter_action"] == "utter_faq/luggage"


@pytest.mark.parametrize(
    ("payload", "intent", "confidence", "entities"),
    [
        (" /call ", "call", 1.0, []),
        ('/lights_on{"city": "York", "n": [1, 2]}', "lights_on", 1.0, [("city", "York"), ("n", 1), ("n", 2)]),
        ('/lights_on@0.5{"city": "York"}', "lights_on", 0.5, [("city", "York")]),
        ("/lights_on@7{broken}", "lights_on", 1.0, []),
        ("/lights_on@1.2.3", "lights_on", 0.0, []),
    ],
)
def test_button_payloads_are_unpacked(client, payload, intent, confidence, entities):
    message = post_message(client, payload)
    assert (get_labels(message), message["intent"]["confidence"]) == ((intent, entities), confidence)


@pytest.mark.parametrize("body", [b"", b"{}", b"[]", b'{"text": []}', b'{"text": "%b"}' % (b"a" * 5000)], ids=len)
def test_errors_have_rasas_shape(client, body):
    response = client.post("/model/parse", content=body)
    failure = response.json()
    assert failure.keys() == {"version", "status", "message", "reason", "details", "help", "code"}
    assert (response.status_code, failure["code"], failure["reason"]) == (400, 400, "BadRequest")


def test_the_token_comes_in_the_body_or_the_query(typed_model):
    with create_client(typed_model, token="s3cret") as client:
        assert post_message(client, "call hugh", "s3cret")["intent"]["name"] == "call"
        assert client.post("/model/parse?token=s3cret", json={"text": "call hugh"}).status_code == 200
        assert client.get("/status?token=s3cret").json().keys() == {
            "model_file",
            "model_id",
            "num_active_training_jobs",
        }
        assert client.get("/version").json().keys() == {"version", "minimum_compatible_version"}
        for token in (None, "wrong", 3):
            response = client.post("/model/parse", json={"text": "/call", "token": token})
            assert (response.status_code, response.json()["reason"]) == (401, "NotAuthenticated")


def test_the_voice_channel_of_the_how_to_sends_the_nbest_list(client, voice_channel):
    # The bot forwards the message to its NLU server.
    voice_channel["post_json"] = lambda url, body: get_labels(post_message(client, body["message"]))
    nbest = ["turn off the attic and study lights", "turn of the attic and steady lights"]
    assert voice_channel["send_turn"]("ann", nbest) == ("lights_off", [("room", "attic"), ("room", "study")])
    assert voice_channel["send_turn"]("ann", []) == ("nlu_fallback", [])


def test_a_payload_needs_an_intent_of_the_model_the_domain_or_rasa():
    with create_client(StubModel(build_result(["greet"]), rasa={"intents": ["open_menu"]})) as client:
        for name in ("greet", "open_menu", "restart"):
            assert get_labels(post_message(client, f"/{name}")) == (name, [])
        assert get_labels(post_message(client, '/close_account{"id": 3}')) == ("nlu_fallback", [])


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        (build_result(["greet"]), ("pay", [("payee", "Bo")])),
        (build_result(["pay"], build_slot("payee", "Ann")), ("nlu_fallback", [])),
    ],
)
def test_the_entities_of_two_commands_are_never_mixed(first, expected):
    with create_client(StubModel(join_results(first, build_result(["pay"], build_slot("payee", "Bo"))))) as client:
        message = post_message(client, "two commands")
    assert (get_labels(message), len(message["commands"])) == (expected, 2)
