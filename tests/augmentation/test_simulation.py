import pytest

import mondegreen
from corpus import build_command_records, build_nbest_records, build_record, write_records
from mondegreen.augmentation.simulation import simulate_records
from mondegreen.evaluation.outcomes import measure_recognition
from mondegreen.records import to_record


def convert_records(raw):
    return [to_record(record, "test") for record in raw]


def compute_word_error_rate(simulated):
    recognitions = list(map(measure_recognition, simulated))
    return 100 * sum(r.first_errors for r in recognitions) / sum(r.words for r in recognitions)


def test_simulated_lists_are_like_real_ones():
    simulated = list(simulate_records(convert_records(build_command_records()[:80] * 3), None, None, seed=0))
    assert simulated == list(simulate_records(convert_records(build_command_records()[:80] * 3), None, None, seed=0))
    assert 8 < compute_word_error_rate(simulated) < 30
    for record, source in zip(simulated, convert_records(build_command_records()[:80]), strict=False):
        texts = [hypothesis.text for hypothesis in record.nbest]
        assert (record.text, record.slots, len(set(texts))) == (source.text, source.slots, len(texts))


def test_simulation_imitates_a_recognisers_error_rate():
    real = convert_records(build_nbest_records(600, seed=1))
    imitated = list(simulate_records(real, convert_records(build_nbest_records(600, seed=0)), None, seed=0))
    assert compute_word_error_rate(imitated) == pytest.approx(compute_word_error_rate(real), abs=3)


def test_the_simulate_command(cli, tmp_path):
    data = write_records(
        tmp_path / "typed.jsonl", [build_record("turn on the [room:cellar] lights", "on"), {"text": "打开灯"}]
    )
    assert cli("simulate", data, "-o", tmp_path / "out.jsonl").returncode == 0
    first, second = mondegreen.read(tmp_path / "out.jsonl")
    assert (first.slots[0].value, len(first.hypotheses) > 1, second.text) == ("cellar", True, "打开灯")
    assert "overwrite" in cli("simulate", data, "-o", data).stderr


def test_a_simulated_recogniser_stays_in_the_sentences_script():
    texts = ["turn on the kitchen lights", "lights on", "เปิดไฟห้องนอน", "打开厨房的灯", "बत्ती जलाओ"]
    simulated = simulate_records(
        convert_records([{"text": text, "intent": "on"} for text in texts] * 40), None, None, seed=0
    )
    assert all(
        hypothesis.text.isascii() for record in simulated if record.text.isascii() for hypothesis in record.nbest
    )
