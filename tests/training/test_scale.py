import json
import multiprocessing
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import torch

import mondegreen
from corpus import QUICK, TINY, build_command_records, build_nbest_records, build_record, write_records
from mondegreen import MondegreenError
from mondegreen.storage import disk_list
from mondegreen.training import checkpoints, context, sampler
from mondegreen.training.gradients import accumulate_gradients
from mondegreen.training.sampler import BatchSampler

DISTRIBUTED_SCRIPT = """
import json, os, sys
from mondegreen.cli.app import main
from mondegreen.training.sampler import BatchSampler

iter_examples = BatchSampler._iter_examples

def iter_logged_examples(sampler, shard, epoch):
    shard = list(shard)
    with open(f"seen.{os.environ['RANK']}", "a") as file:
        print(json.dumps([utterance.record.id for utterance, _, _ in shard]), file=file)
    return iter_examples(sampler, shard, epoch)

BatchSampler._iter_examples = iter_logged_examples
main()
"""


def train_to_bytes(directory, records, **options):
    mondegreen.train(records, recipe="compact", progress=False, **options).save(directory / "model.mdg")
    return (directory / "model.mdg").read_bytes()


def test_disk_backed_list_round_trip(monkeypatch):
    monkeypatch.setattr(disk_list, "MAX_IN_MEMORY_ITEMS", 3)
    items = [{"n": n, "text": "\udcff" * n} for n in range(9)]
    stored = disk_list.DiskBackedList(items[:6])
    assert stored[4] == items[4]
    for item in items[6:]:
        stored.append(item)
    assert (len(stored), list(stored)) == (9, items)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_full_temporary_directory_is_reported(monkeypatch):
    monkeypatch.setattr(disk_list, "MAX_IN_MEMORY_ITEMS", 0)
    monkeypatch.setattr(disk_list.tempfile, "TemporaryFile", lambda buffering: Path("/dev/full").open("r+b", 0))  # noqa: SIM115
    with pytest.raises(MondegreenError, match=r"No space left.*TMPDIR"):
        disk_list.DiskBackedList(["a"])


def test_unsampled_records_are_used_once_per_epoch(monkeypatch):
    seen, iter_examples = Counter(), BatchSampler._iter_examples

    def iter_counted_examples(sampler, shard, epoch):
        shard = list(shard)
        seen.update(utterance.record.id for utterance, _, _ in shard)
        return iter_examples(sampler, shard, epoch)

    monkeypatch.setattr(BatchSampler, "_iter_examples", iter_counted_examples)
    monkeypatch.setattr(sampler, "map_in_workers", lambda function, items, _: map(function, items))  # counts stay here
    monkeypatch.setattr(disk_list, "MAX_IN_MEMORY_ITEMS", 50)
    monkeypatch.setattr(sampler, "MAX_SHARD_SIZE", 200)
    monkeypatch.setattr(sampler, "MIN_BATCHES_PER_SHARD", 3)
    records = [*build_nbest_records(900, seed=0), build_record("sing me a song", "sing", id="rare")]
    model = mondegreen.train(
        records, dev=build_nbest_records(20, seed=1), recipe="compact", settings=TINY, progress=False
    )
    assert seen == dict.fromkeys([record["id"] for record in records], TINY["epochs"])
    assert ("sing" in model.info()["intents"], model.info()["records"]) == (True, 901)


@pytest.mark.parametrize("dev", [None, build_nbest_records(30, seed=1)], ids=["two stages", "with checks"])
def test_interrupted_run_resumes_to_the_same_bytes(tmp_path, monkeypatch, dev):
    monkeypatch.setattr(sampler, "MAX_SHARD_SIZE", 40)
    monkeypatch.setattr(sampler, "MIN_BATCHES_PER_SHARD", 3)
    records, options = build_command_records()[::3] + build_nbest_records(60, seed=0), {"settings": TINY, "dev": dev}
    uninterrupted = train_to_bytes(tmp_path, records, **options)
    save_if_due, steps = checkpoints.CheckpointManager.save_if_due, []

    def save_and_interrupt(manager, state):
        save_if_due(manager, state)
        steps.append(None)
        if len(steps) % 13 == 0:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(checkpoints.CheckpointManager, "save_if_due", save_and_interrupt)
    for _ in range(10):
        try:
            resumed = train_to_bytes(tmp_path, records, checkpoint=tmp_path / "checkpoint", **options)
            break
        except KeyboardInterrupt:
            continue
    assert len(steps) > 13
    assert resumed == uninterrupted


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
@pytest.mark.filterwarnings("ignore:This (DataLoader will create|process .* is multi-threaded)")
@pytest.mark.parametrize("rounds", [None, 2])
def test_model_does_not_depend_on_the_worker_count(tmp_path, monkeypatch, rounds):
    for name, value in {"MIN_RECORD_COUNT_FOR_WORKERS": 0, "CHUNK_SIZE": 20, "MAX_SHARD_SIZE": 30}.items():
        monkeypatch.setattr(sampler, name, value)
    monkeypatch.setattr(sampler, "CPU_EXAMPLES_PER_BATCH_SCALE", 60)
    monkeypatch.setattr(sampler, "MIN_BATCHES_PER_SHARD", 2)
    monkeypatch.setattr(disk_list, "MAX_IN_MEMORY_ITEMS", 50)
    records = build_command_records()[::9] + build_nbest_records(150, seed=0)
    options = {"settings": TINY | {"augmentation_rounds": rounds}, "dev": build_nbest_records(10, seed=1)}
    build_shard, models = BatchSampler._build_shard, []

    def build_logged_shard(*arguments):
        (tmp_path / f"process.{os.getpid()}").touch()
        return build_shard(*arguments)

    monkeypatch.setattr(BatchSampler, "_build_shard", build_logged_shard)
    for core_count in (1, 3):
        monkeypatch.setattr(context, "count_usable_cores", lambda count=core_count: count)
        models.append(train_to_bytes(tmp_path, records, **options))
    assert models[0] == models[1]
    assert len(list(tmp_path.glob("process.*"))) == 3
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("is_concurrent", [False, True])
def test_gradient_of_a_split_batch_equals_that_of_the_whole(is_concurrent):
    class MeanSquare(torch.nn.Linear):
        def forward(self, batch):
            return super().forward(batch["weights"]).square().mean()

    module, batch = MeanSquare(4, 1), {"weights": torch.arange(28.0).view(7, 4)}
    accumulate_gradients(module, batch, 1, is_concurrent)
    expected = module.weight.grad.clone()
    module.zero_grad(set_to_none=False)
    accumulate_gradients(module, batch, 3, is_concurrent)
    torch.testing.assert_close(module.weight.grad, expected)


def test_large_dataset_scales_the_batch_up_to_the_limit(monkeypatch):
    batch_sizes, iter_batches = [], BatchSampler.iter_batches

    def iter_measured_batches(*arguments):
        batches = list(iter_batches(*arguments))
        batch_sizes.append(len(batches[0]["weights"]))
        return batches

    monkeypatch.setattr(BatchSampler, "iter_batches", iter_measured_batches)
    for device in ("CPU", "GPU"):
        monkeypatch.setattr(sampler, f"{device}_EXAMPLES_PER_BATCH_SCALE", 100)
    for limit in (1, 3):
        settings = TINY | {"epochs": 1, "batch": 10, "max_batch_scale": limit}
        options = {"recipe": "compact", "settings": settings, "progress": False}
        mondegreen.train(build_nbest_records(400, seed=0), dev=build_nbest_records(5, seed=1), **options)
    assert batch_sizes == pytest.approx([10, 30], abs=2)


def test_a_checkpoint_of_other_data_is_not_used_and_another_file_is_not_overwritten(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_SAVES", 0)
    options = {"settings": TINY, "checkpoint": tmp_path / "checkpoint"}
    train_to_bytes(tmp_path, build_nbest_records(20, seed=0), **options)
    assert train_to_bytes(tmp_path, build_nbest_records(20, seed=1), **options) == train_to_bytes(
        tmp_path, build_nbest_records(20, seed=1), settings=TINY
    )
    (tmp_path / "checkpoint").write_text("notes")
    with pytest.raises(MondegreenError, match="not a checkpoint"):
        train_to_bytes(tmp_path, build_nbest_records(20, seed=0), **options)


def test_two_processes_share_the_records_and_write_one_model(tmp_path, list_model):
    write_records(tmp_path / "train.jsonl", records := build_nbest_records(500, seed=0))
    write_records(tmp_path / "dev.jsonl", build_nbest_records(100, seed=1))
    (tmp_path / "distributed.py").write_text(DISTRIBUTED_SCRIPT)
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    options = ["--dev=dev.jsonl", "--recipe=compact", *(f"--set={key}={value}" for key, value in QUICK.items())]
    command = [*launch, "distributed.py", "train", "train.jsonl", "-o", "distributed.mdg", *options]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert (process.returncode, process.stderr.count("Wrote distributed.mdg")) == (0, 1), process.stderr
    for first, second in zip(*((tmp_path / f"seen.{rank}").read_text().splitlines() for rank in (0, 1)), strict=True):
        assert sorted(json.loads(first) + json.loads(second)) == sorted(record["id"] for record in records)
    test = build_nbest_records(200, seed=5)
    single_process_exact, distributed_exact = (
        mondegreen.evaluate(m, test).overall.exact for m in (list_model, mondegreen.load(tmp_path / "distributed.mdg"))
    )
    assert distributed_exact == pytest.approx(single_process_exact, abs=2)
