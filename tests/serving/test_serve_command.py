import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx2
import pytest
from servers import StubModel, build_result, build_serve_command, create_client, run_server, wait_until

import mondegreen
from mondegreen.cli.commands.serve import serve
from mondegreen.errors import UsageError
from mondegreen.serving.reloading import ReloadingModel


@pytest.fixture
def model_path(model_directory):
    return model_directory / "typed.mdg"


def test_workers_reload_under_load_survive_a_corrupt_file_and_log_no_utterance(tmp_path, model_path):
    path = shutil.copy(model_path, tmp_path / "model.mdg")
    stop_event = Event()
    headers = {"Authorization": "Bearer s3cret", "Connection": "close"}
    with (
        run_server(path, "--workers", 2, MONDEGREEN_TOKEN="s3cret") as server,
        httpx2.Client(base_url=server.url, headers=headers, timeout=60) as client,
        ThreadPoolExecutor() as pool,
    ):

        def send_requests():
            intents = []
            while not stop_event.wait(0.01):
                intents.append(client.post("/parse", json={"text": "call hugh"}).json()["intent"])
            return intents

        def wait_for_both_workers(outcome):
            wait_until(lambda: f'reloads_total{{outcome="{outcome}"}} 2.0' in client.get("/metrics").text)

        assert server.url.startswith("http://127.0.0.1:")
        assert client.get("/status?token=s3cret").json()["model_file"] == "model.mdg"
        first_model_id = client.get("/info").json()["model_id"]
        load_future = pool.submit(send_requests)
        try:
            (tmp_path / "corrupt").write_bytes(model_path.read_bytes()[:1000])
            (tmp_path / "corrupt").replace(path)
            wait_for_both_workers("failed")
            info = client.get("/info").json()
            assert (info["model_id"], "model.mdg" in info["reload_error"]) == (first_model_id, True)
            mondegreen.load(model_path).save(path)
            wait_for_both_workers("loaded")
            info = client.get("/info").json()
            assert (info["model_id"] != first_model_id, info["reload_error"]) == (True, None)
        finally:
            stop_event.set()
        intents = load_future.result()
        assert set(intents) == {"call"}
        assert f'results_total{{intent="call",rejected="false"}} {len(intents)}.0' in client.get("/metrics").text
        server.process.terminate()
        log = server.process.stderr.read()
    assert "Still serving" in log
    assert [word for word in ("hugh", "s3cret", "Traceback") if word in log] == []


def test_a_change_to_any_watched_file_changes_the_answers(tmp_path):
    names = tmp_path / "names.txt"
    names.write_text("before")
    with create_client(
        served_model=ReloadingModel(lambda: StubModel(build_result([names.read_text()])), [names])
    ) as client:
        names.unlink()
        wait_until(lambda: client.get("/info").json()["reload_error"])
        assert client.post("/parse", json={}).json()["intent"] == "before"
        names.write_text("after")
        wait_until(lambda: client.post("/parse", json={}).json()["intent"] == "after")


def test_a_port_in_use_is_one_message(model_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = build_serve_command(model_path, "--port", 0, "--wyoming-port", listener.getsockname()[1])
        process = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (process.returncode, process.stderr.count("\n")) == (2, 1)
    assert "--wyoming-port" in process.stderr


@pytest.mark.parametrize("token", ["", "two words", "é"])
def test_an_unusable_token_does_not_open_the_server(monkeypatch, model_path, token):
    monkeypatch.setitem(os.environ, "MONDEGREEN_TOKEN", token)
    with pytest.raises(UsageError, match="MONDEGREEN_TOKEN"):
        serve(model_path, port=0)


def test_a_missing_extra_is_named(monkeypatch, model_path):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(UsageError, match=r"\[serve\]"):
        serve(model_path, port=0)


@pytest.mark.parametrize(
    ("options", "threshold"), [({}, None), ({"wyoming_port": 0}, 2 / 3), ({"wyoming_port": 0, "threshold": 0.1}, 0.1)]
)
def test_home_assistant_gets_only_confident_commands_by_default(monkeypatch, model_path, options, threshold):
    served = []
    monkeypatch.setattr("mondegreen.serving.server.run", lambda served_model, *_: served.append(served_model.model))
    serve(model_path, **options)
    assert served[0].info()["threshold"] == (threshold or mondegreen.load(model_path).info()["threshold"])
