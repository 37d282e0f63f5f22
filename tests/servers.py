"""Servers for the tests to call: in this process over any model, or as the command that users run."""

import contextlib
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import httpx2
from fastapi.testclient import TestClient

from mondegreen import Intent, Result, Slot
from mondegreen.results import Command
from mondegreen.serving.access import AccessPolicy
from mondegreen.serving.app import create_app
from mondegreen.serving.reloading import ReloadingModel


def build_slot(name, value, heard=None, start=0):
    offsets = (0, start, start + len(heard)) if heard else (None, None, None)
    return Slot(name, value, 0.9, value and "exact", heard, *offsets, ())


def build_result(intents, *slots):
    accepted = tuple(Intent(name, 0.9) for name in intents)
    ranking = (*accepted, Intent("other", 0.1))
    intent = next(iter(intents), None)
    commands = (Command(intent, accepted, slots, 0.8),) if intents or slots else ()
    reason = None if commands else "out_of_scope"
    return Result(None, not commands, None, intent, 0.8, accepted, ranking, slots, reason, commands)


class StubModel:
    """A model that returns the same result for every record."""

    def __init__(self, result, **info):
        self._info = {"intents": [i.name for i in result.intents], "slots": [], "language": "en", **info}
        self.result = result

    def parse_many(self, records):
        return [self.result for _ in records]

    def info(self):
        return self._info


def wrap_model(model):
    return ReloadingModel(lambda: model, [Path("model.mdg")])


def create_client(model=None, token=None, wyoming_listener=None, served_model=None):
    served_model = served_model or wrap_model(model)
    return TestClient(create_app(served_model, AccessPolicy(token), wyoming_listener), base_url="http://localhost")


def build_serve_command(*arguments):
    return [sys.executable, "-m", "mondegreen", "serve", *map(str, arguments)]


class ServerProcess(NamedTuple):
    url: str
    process: subprocess.Popen


@contextlib.contextmanager
def run_server(*arguments, descriptor_limit=None, **environment):
    command = build_serve_command(*arguments, "--port", 0)
    if descriptor_limit:
        command = ["sh", "-c", f'ulimit -n {descriptor_limit} && exec "$@"', "sh", *command]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | environment) as process:
        try:
            first_line = process.stderr.readline()
            url = re.search(r"http://\S+", first_line)
            assert url, first_line
            httpx2.get(f"{url[0]}/health", timeout=60).raise_for_status()
            yield ServerProcess(url[0], process)
        finally:
            process.terminate()


def wait_until(condition, timeout=60):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
