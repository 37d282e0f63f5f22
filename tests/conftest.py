import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import mondegreen
from corpus import CATALOG, QUICK, build_assistant_records, build_command_records, build_nbest_records, write_records
from encoders import save_tiny_encoder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.register_profile("long", deadline=None, database=None, max_examples=3_000)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def train_once(tmp_path_factory, worker_id):
    """A function that returns the model cached under a name, and trains it if no pytest-xdist worker has yet.

    The environment variable MONDEGREEN_TEST_MODELS names a cache directory that outlives the test run.
    """
    base_directory = tmp_path_factory.getbasetemp()
    run_directory = base_directory if worker_id == "master" else base_directory.parent
    cache_directory = Path(os.environ.get("MONDEGREEN_TEST_MODELS", run_directory))

    def load_or_train(name, records, **options):
        path = cache_directory / f"{name}.mdg"
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                mondegreen.train(records, progress=False, **options).save(path)
        return mondegreen.load(path)

    return load_or_train


@pytest.fixture(scope="session")
def typed_model(train_once):
    """Trained on text-only commands in four scripts."""
    return train_once("typed", build_command_records(), recipe="compact", settings=QUICK | {"min_steps": 500})


@pytest.fixture(scope="session")
def list_model(train_once):
    """Trained on scored n-best lists with context, several intents a turn, and slots without spans."""
    dev_records = build_nbest_records(100, seed=1)
    return train_once("list", build_nbest_records(500, seed=0), dev=dev_records, recipe="compact", settings=QUICK)


@pytest.fixture(scope="session")
def catalog_model(train_once):
    """Trained on a few text-only examples and a catalog."""
    return train_once("catalog", build_assistant_records(), catalog=CATALOG, recipe="compact")


@pytest.fixture(scope="session")
def accurate_model(train_once, tmp_path_factory):
    """The default recipe for text-only commands, over a tiny encoder."""
    encoder_directory = tmp_path_factory.mktemp("encoder")
    save_tiny_encoder(encoder_directory, "bert")
    settings = {"pretrained": str(encoder_directory), "encoder_learning_rate": 0.003, "frozen": 0, "min_steps": 200}
    return train_once("accurate", build_command_records(), settings=settings)


@pytest.fixture(scope="session", params=["typed_model", "list_model"])
def model(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def model_directory(tmp_path_factory, typed_model, list_model):
    """Both models and a test set, on disk."""
    path = tmp_path_factory.mktemp("saved")
    typed_model.save(path / "typed.mdg")
    list_model.save(path / "list.mdg")
    write_records(path / "calls.jsonl", build_nbest_records(150, seed=2))
    return path


@pytest.fixture
def cli(model_directory):
    def run_cli(*arguments, stdin=""):
        command = [sys.executable, "-m", "mondegreen", *map(str, arguments)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", cwd=model_directory, check=False
        )

    return run_cli
