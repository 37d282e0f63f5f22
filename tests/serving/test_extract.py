import pytest
from servers import StubModel, build_result, create_client

ORDER = {"type": "code", "pattern": r"[A-Z]{2}-\d{4}"}


@pytest.fixture(scope="module")
def client():
    return create_client(StubModel(build_result([])))


def test_a_value_is_a_slot_or_null(client):
    slot = client.post("/extract", json={"entry": ORDER, "hypotheses": ["k d 1 2 3", "k d 1 2 3 4"]}).json()
    assert (slot["value"], slot["hypothesis"]) == ("KD-1234", 1)
    assert client.post("/extract", json={"entry": ORDER, "hypotheses": []}).json() is None
    body = {"entry": {"type": "date"}, "hypotheses": "demain", "language": "fr", "now": "2027-03-03"}
    assert client.post("/extract", json=body).json()["value"] == "2027-03-04"


@pytest.mark.parametrize(("claimed", "is_accepted"), [("KD-1234", True), ("KD-1284", False), ("", False)])
def test_a_claim_is_verified(client, claimed, is_accepted):
    body = {"entry": ORDER, "hypotheses": ["k d 1 2 3 4"], "claimed": claimed}
    assert client.post("/extract", json=body).json()["accepted"] is is_accepted


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"hypotheses": ["x"]}, "entry"),
        ({"entry": ORDER, "hypotheses": ["x"], "claim": "y"}, "claim"),
        ({"entry": ORDER, "hypotheses": ["x"], "claimed": None}, "claimed"),
        ({"entry": ORDER, "hypotheses": ["x"] * 201}, "limit"),
        ({"entry": {"type": "code", "pattern": "(?R)"}, "hypotheses": ["x"]}, "pattern"),
    ],
)
def test_a_bad_request_names_its_cause(client, body, message):
    response = client.post("/extract", json=body)
    assert response.status_code == 422
    assert message in response.json()["detail"]


def test_the_route_needs_the_token():
    client = create_client(StubModel(build_result([])), token="secret")
    assert client.post("/extract", json={"entry": ORDER, "hypotheses": ["x"]}).status_code == 401


def test_a_slot_of_the_served_model_needs_no_entry(catalog_model):
    client = create_client(catalog_model)
    slot = client.post("/extract", json={"entry": "contact", "hypotheses": ["hue fair weather"]}).json()
    assert (slot["name"], slot["value"]) == ("contact", "Hugh Fairweather")
    assert client.post("/extract", json={"entry": "nothing", "hypotheses": ["x"]}).status_code == 422
