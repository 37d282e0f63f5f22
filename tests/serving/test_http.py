import asyncio
import json
import re
import threading

import pytest
from servers import StubModel, build_result, create_client, wrap_model

import mondegreen
from mondegreen.errors import DataError
from mondegreen.serving.batching import RequestBatcher
from mondegreen.serving.limits import LIMITS
from mondegreen.serving.metrics import Metrics

RECORD = {"id": "a1", "hypotheses": [{"text": "the foam number", "score": -1}, "the phone number"], "context": "Hi"}


@pytest.fixture(scope="module")
def client(typed_model):
    with create_client(typed_model) as client:
        yield client


def test_a_record_and_a_batch_get_what_the_library_gives(client, typed_model):
    records = [RECORD, {"text": "打开书房的灯"}, {"hypotheses": []}]
    expected = [result.to_dict() for result in typed_model.parse_many(records)]
    assert [client.post("/parse", json=record).json() for record in records] == expected
    assert client.post("/parse", json=records).json() == expected
    assert client.post("/parse", json=[]).json() == []
    assert client.post("/parse", content=b"\xef\xbb\xbf" + json.dumps(RECORD).encode()).json() == expected[0]


@pytest.mark.parametrize(
    ("body", "status", "expected_message"),
    [
        (b"", 400, "not JSON"),
        (b'{"text": "\xff"}', 400, "not JSON"),
        (b'{"text": "\\ud800"}', 400, "not JSON"),
        (b"[" * 100_000, 400, "not JSON"),
        (None, 422, "not a JSON object"),
        ({"hypotheses": 3}, 422, "hypotheses"),
        ([RECORD, {"text": 3}], 422, "record 2"),
        ([RECORD, {"text": "hi", "catalog": {"contact": 5}}, RECORD], 422, "record 2: "),
        ([RECORD, {"text": "hi", "catalog": {"planet": ["mars"]}}], 422, "record 2: "),
        ([RECORD, RECORD, {"text": "hi", "expect": "planet"}], 422, "record 3: "),
        ({"text": "a" * (LIMITS["text_characters"] + 1)}, 422, "limit"),
        ({"hypotheses": ["a"] * (LIMITS["hypotheses"] + 1)}, 422, "limit"),
        ([RECORD] * (LIMITS["batch_records"] + 1), 413, "limit"),
        (b" " * (LIMITS["body_bytes"] + 1), 413, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_bodies_are_refused_with_a_reason(client, body, status, expected_message):
    response = client.post("/parse", content=body if isinstance(body, bytes) else json.dumps(body))
    assert response.status_code == status
    assert response.json()["detail"].count(expected_message) == 1
    assert "record 1: record" not in response.text


def test_a_body_of_undeclared_length_has_the_same_limit(client):
    assert client.post("/parse", content=iter([b" " * LIMITS["body_bytes"], b"{}"])).status_code == 413


def test_a_string_is_never_read_as_a_path(client, model_directory):
    path = str(model_directory / "calls.jsonl")
    for body in (path, [path]):
        assert "not a JSON object" in client.post("/parse", json=body).json()["detail"]


def test_concurrent_requests_share_a_batch_but_not_their_errors(typed_model):
    batch_sizes = []

    class CountingModel:
        def parse_many(self, records):
            batch_sizes.append(len(records))
            return typed_model.parse_many(records)

    async def send_requests(records):
        batcher = RequestBatcher(wrap_model(CountingModel()), Metrics())
        return await asyncio.gather(*map(batcher.parse, records), return_exceptions=True)

    valid_records = [{"id": number, "text": "call hugh"} for number in range(3)]
    assert [result.id for result in asyncio.run(send_requests(valid_records))] == [0, 1, 2]
    assert batch_sizes == [3]
    first, error, last = asyncio.run(send_requests([valid_records[0], {"text": 3}, valid_records[2]]))
    assert (first.id, type(error), last.id) == (0, DataError, 2)


def test_large_requests_do_not_block_small_ones():
    is_released = threading.Event()

    class BlockingModel(StubModel):
        def parse_many(self, records):
            assert not records[0].catalog or is_released.wait(60)
            return super().parse_many(records)

    async def send_requests():
        batcher = RequestBatcher(wrap_model(BlockingModel(build_result(["call"]))), Metrics())
        large_record = {"text": "call hugh", "catalog": {"contact": ["hugh"]}}
        large_requests = asyncio.gather(*(batcher.parse(large_record, 500_000) for _ in range(40)))
        await asyncio.sleep(0.01)
        try:
            async with asyncio.timeout(30):
                return [await batcher.parse(RECORD, 100), *await batcher.parse_batch([RECORD], 100)]
        finally:
            is_released.set()
            await large_requests

    assert [result.intent for result in asyncio.run(send_requests())] == ["call", "call"]


def test_a_failure_is_a_500_that_keeps_the_utterance_out_of_the_log(caplog):
    class FailingModel(StubModel):
        def parse_many(self, records):
            if records[0].text != "fine":
                raise KeyError(records[0].text)
            return super().parse_many(records)

    with create_client(FailingModel(build_result(["greet"]))) as client:
        response = client.post("/parse", json={"text": "my secret"})
        assert response.status_code == 500
        assert client.post("/parse", json={"text": "fine"}).json()["intent"] == "greet"
    assert "KeyError" in caplog.text
    assert "my secret" not in caplog.text + response.text


def test_info_gives_the_labels_and_the_limits(client, typed_model):
    info = client.get("/info").json()
    assert info["intents"] == typed_model.info()["intents"]
    assert (info["file"], info["limits"], info["reload_error"]) == ("model.mdg", LIMITS, None)


def test_examples_parse_and_leave_out_private_values(catalog_model, tmp_path):
    catalog_model.save(tmp_path / "model.mdg")
    model = mondegreen.load(tmp_path / "model.mdg", catalog={"contact": {"values": ["Zed Quill"], "store": False}})
    with create_client(model) as client:
        response = client.get("/examples")
    examples, slots = response.json()["examples"], {slot["name"]: slot for slot in response.json()["slots"]}
    assert {"on", "off"} <= {model.parse(text).intent for text in examples}
    assert ("attic" in slots["room"]["values"], slots["minutes"]["type"]) == (True, "number")
    assert (slots["contact"]["value_count"], "Quill" in response.text) == (1, False)


def test_metrics_count_results_and_hold_nothing_that_a_caller_wrote(typed_model):
    with create_client(typed_model) as client:
        client.post("/parse", json=[{"text": "call hugh"}, {"hypotheses": []}])
        client.get("/hugh")
        metrics = client.get("/metrics").text
    assert 'mondegreen_results_total{intent="call",rejected="false"} 1.0' in metrics
    assert 'mondegreen_results_total{intent="",rejected="true"} 1.0' in metrics
    assert 'mondegreen_request_seconds_count{route="/parse",status="200"} 1.0' in metrics
    assert "hugh" not in metrics


def test_the_openapi_description_has_the_types_and_an_example_that_works(client):
    description = client.get("/openapi.json").json()
    assert {"Record", "Result", "Slot"} <= description["components"]["schemas"].keys()
    schemas = description["components"]["schemas"]
    assert schemas["Record"]["properties"]["catalog"]["additionalProperties"]["$ref"].endswith("/CatalogEntry")
    assert {"values", "closed", "type", "pattern"} <= schemas["CatalogEntry"]["anyOf"][-1]["properties"].keys()
    assert all(schemas["Result"]["properties"][field]["description"] for field in ("commands", "reason"))
    assert set(re.findall(r"#/components/schemas/(\w+)", json.dumps(description))) <= schemas.keys()
    for path in ("/parse", "/model/parse"):
        example = description["paths"][path]["post"]["requestBody"]["content"]["application/json"]["example"]
        assert client.post(path, json=example).status_code == 200
        assert str(client.post(path).status_code) in description["paths"][path]["post"]["responses"]


def test_a_token_guards_all_but_health_and_the_pages(typed_model):
    with create_client(typed_model, token="s3cret") as client:
        for method, path in [
            ("POST", "/parse"),
            ("GET", "/info"),
            ("GET", "/examples"),
            ("GET", "/metrics"),
            ("GET", "/status"),
        ]:
            credentials = [b"", b"Bearer wrong", b"Bearer s3cr\xe9t", b"Basic s3cret", b"bearer s3cret"]
            responses = [
                client.request(method, path, json=RECORD, headers={b"Authorization": value}) for value in credentials
            ]
            assert [response.status_code for response in responses] == [401, 401, 401, 401, 200]
        assert {client.get(path).status_code for path in ("/", "/health", "/docs", "/version")} == {200}
        proxied = {"Authorization": "Bearer s3cret", "Host": "nlu.example"}
        assert client.get("/info", headers=proxied).status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:3000"}, 403),
        ({"Host": "rebound.example:8000", "Origin": "http://rebound.example:8000"}, 403),
        ({"Host": "127.0.0.1.rebound.example"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
    ],
)
def test_with_no_token_other_sites_cannot_call_through_a_browser(client, headers, status):
    for path in ("/parse", "/model/parse"):
        assert client.post(path, json={"text": "call hugh"}, headers=headers).status_code == status
