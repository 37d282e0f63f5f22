import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from corpus import TINY, build_command_records, build_nbest_records, write_records

SETTINGS = [f"--set={key}={value}" for key, value in TINY.items()]
EARLIER_MODEL = (Path(__file__).parents[1] / "models/format-3.mdg").read_bytes()
WITHOUT_TORCH = "import sys; sys.modules.update(torch=None, onnx=None); from mondegreen.cli.app import main; main()"


def parse_results(process):
    assert process.returncode == 0, process.stderr
    return [json.loads(line) for line in process.stdout.splitlines()]


def test_the_same_data_and_seed_give_the_same_bytes(cli, tmp_path):
    data = write_records(tmp_path / "data.jsonl", build_command_records() + build_nbest_records(80, seed=0))
    runs = [
        cli("train", data, "-o", tmp_path / str(n), "--seed", seed, "--recipe=compact", *SETTINGS)
        for n, seed in enumerate("001")
    ]
    assert [(run.returncode, run.stdout) for run in runs] == 3 * [(0, "")]
    assert "80 with hypotheses" in runs[0].stderr
    assert "100%" in runs[0].stderr
    first, second, other_seed = ((tmp_path / name).read_bytes() for name in "012")
    assert first == second != other_seed


def test_an_interrupted_training_leaves_the_earlier_model(tmp_path):
    (tmp_path / "model.mdg").write_bytes(EARLIER_MODEL)
    data = write_records(tmp_path / "data.jsonl", build_command_records())
    command = [sys.executable, "-m", "mondegreen", "train", data, "-o", tmp_path / "model.mdg", "--set=epochs=9999"]
    command.append("--recipe=compact")
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        assert any("Holding out" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert (tmp_path / "model.mdg").read_bytes() == EARLIER_MODEL


def test_parse_arguments(cli):
    (result,) = parse_results(cli("parse", "list.mdg", "whatever you like", "uh", "--context", "Which price range?"))
    assert [(slot["name"], slot["value"]) for slot in result["slots"]] == [("price", "dontcare")]


def test_a_stray_byte_in_an_argument_is_no_crash(cli):
    assert parse_results(cli("parse", "typed.mdg", "call marla\udcffquenbie"))[0]["intent"] == "call"


def test_parse_a_file_in_order(cli, model_directory, list_model):
    expected = [result.to_dict() for result in list_model.parse_many(model_directory / "calls.jsonl", top=1)]
    assert parse_results(cli("parse", "list.mdg", "--input", "calls.jsonl", "--top", "1")) == expected


def test_standard_input_is_answered_line_by_line(model_directory):
    command = [sys.executable, "-m", "mondegreen", "parse", model_directory / "typed.mdg", "--input", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        print('{"text": "打开书房的灯"}', file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["intent"] == "lights_on"


def test_skip_bad_counts(cli):
    process = cli("parse", "typed.mdg", "-", "--skip-bad", stdin='oops\n{"id": 1, "text": "call otis"}\n[]\n')
    assert [result["id"] for result in parse_results(process)] == [1]
    assert "Skipped 2 bad lines" in process.stderr


def test_evaluate(cli):
    arguments = "evaluate", "list.mdg", "calls.jsonl", "--against", "typed.mdg"
    (report,) = parse_results(cli(*arguments, "--json"))
    assert report["against"]["exact_gain"]["low"] > 0
    table = cli(*arguments).stdout
    assert re.search(rf"exact match +{report['overall']['exact']:.2f} +{report['misheard']['exact']:.2f}", table)
    assert f"Put right: {report['against']['repaired']} of" in table


def test_info(cli):
    (model_info,) = parse_results(cli("info", "typed.mdg", "--json"))
    assert (model_info["recipe"], model_info["slots"], model_info["domains"]) == (
        "compact",
        ["contact", "room"],
        ["home", "phone"],
    )
    assert "call, lights_off, lights_on" in cli("info", "typed.mdg").stdout


def test_labels_are_printed_as_text(capsys, typed_model):
    from mondegreen.cli.tables import print_info

    print_info(typed_model.info() | {"intents": ["[/red]:smile:"]})
    assert "[/red]:smile:" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train {}/bad.jsonl -o {}/earlier.mdg", "bad.jsonl, line 2"),
        ("train {}/empty.jsonl -o {}/earlier.mdg", "empty.jsonl: no labelled records"),
        ("train {}/absent.jsonl -o {}/earlier.mdg", "absent.jsonl: cannot be read"),
        ("train calls.jsonl -o {}/absent/model.mdg", "cannot write"),
        ("train {}/bad.jsonl -o {}/bad.jsonl", "overwrite one of the inputs"),
        ("train calls.jsonl -o {}/earlier.mdg --set hidden", "KEY=VALUE"),
        ("parse absent.mdg hello", "absent.mdg: cannot read the model"),
        ("parse typed.mdg", "either hypotheses"),
        ("parse typed.mdg hello --threshold 50", "from 0 to 1"),
        ("evaluate typed.mdg {}/empty.jsonl", "empty.jsonl: no labelled records"),
        ("info calls.jsonl", "calls.jsonl: damaged"),
    ],
)
def test_a_usage_error_gives_one_message(cli, tmp_path, arguments, message):
    (tmp_path / "bad.jsonl").write_text('{"text": "hi", "intent": "greet"}\n{"text": \n')
    (tmp_path / "empty.jsonl").touch()
    (tmp_path / "earlier.mdg").write_bytes(EARLIER_MODEL)
    process = cli(*(argument.format(tmp_path) for argument in arguments.split()))
    assert (process.returncode, process.stdout, len(process.stderr.splitlines())) == (2, "", 1)
    assert message in process.stderr
    assert (tmp_path / "earlier.mdg").read_bytes() == EARLIER_MODEL


def test_without_torch_parsing_works_and_training_names_the_extra(model_directory, tmp_path):
    def run_process(*arguments):
        return subprocess.run([sys.executable, "-c", WITHOUT_TORCH, *arguments], capture_output=True, text=True)

    assert parse_results(run_process("parse", model_directory / "typed.mdg", "call otis"))[0]["intent"] == "call"
    process = run_process("train", model_directory / "calls.jsonl", "-o", tmp_path / "model.mdg")
    assert process.returncode == 2
    assert "mondegreen[train]" in process.stderr


def test_the_demo_corrects_recognition_errors(cli):
    total, text_only, with_nbest = map(int, re.findall(r"\d+", re.search("Right of.*", cli("demo").stdout)[0]))
    assert text_only < with_nbest >= total - 1


@pytest.mark.parametrize("bad", ["oops", '{"text": "hi", "catalog": {"no such slot": []}}'])
def test_workers_give_the_same_results_up_to_a_bad_record(cli, tmp_path, bad):
    path = write_records(tmp_path / "many.jsonl", build_nbest_records(3_000, seed=3))
    path.write_text(f'{path.read_text()}{bad}\n{{"text": "after"}}\n')
    single_process, multi_process = (cli("parse", "list.mdg", "--input", path, "--workers", count) for count in (1, 2))
    assert (multi_process.returncode, multi_process.stdout, multi_process.stderr) == (
        2,
        single_process.stdout,
        single_process.stderr,
    )
    assert len(multi_process.stdout.splitlines()) == 3_000


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_closed_pipe_ends_quietly(model_directory, tmp_path, workers):
    path = write_records(tmp_path / "many.jsonl", build_nbest_records(3_000, seed=3))
    command = [
        sys.executable,
        "-m",
        "mondegreen",
        "parse",
        model_directory / "list.mdg",
        "--input",
        path,
        "--workers",
        workers,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gives_one_message(model_directory):
    command = [sys.executable, "-m", "mondegreen", "parse", model_directory / "typed.mdg", "call otis"]
    with Path("/dev/full").open("wb") as full:
        process = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (process.returncode, process.stderr) == (2, "error: [Errno 28] No space left on device\n")
