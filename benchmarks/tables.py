"""Write the saved metrics into the docs."""

import json
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pages import NOT_RUN, fill_tables, format_interval

type Rows = Iterator[list[str]]
METRICS = {"item_f1": "item F1", "exact": "exact", "intent": "intent", "slu_f1": "SLU-F1", "slot_f1": "slot F1"}
MEASURES = {
    "parse_ms": ("Median `parse` of a ten-best list", "{:.2f} ms"),
    "records_per_second": ("`parse_many`, lists a second", "{:,.0f}"),
    "command_line_records_per_second": ("`mondegreen parse --input`, lists a second, with start-up", "{:,.0f}"),
    "training_seconds": ("Training on 11,677 lists", "{:.0f} s"),
    "start_seconds": ("Process start to first result", "{:.2f} s"),
    "peak_megabytes": ("Peak memory of that process", "{:.0f} MB"),
    "file_megabytes": ("Model file", "{:.1f} MB"),
}
SYSTEMS = {"compact": "`compact`", "accurate": "`accurate`, English", "multilingual": "`accurate`, multilingual"}
INPUTS = {
    "1 own": "1 hypothesis",
    "5 own": "5 hypotheses",
    "50 own": "50 hypotheses",
    "long own": "5 long hypotheses",
    "5 none": "5 hypotheses, no catalog",
    "5 large": "5 hypotheses, 100,000 contacts",
}
RASA_EPOCHS = 100
LOGS = {"text": "nothing; no simulation, first hypothesis only", "typed": "nothing"} | {
    "logs": "raw logs",
    "pairs": "transcribed logs",
    "labelled": "labelled logs",
}


class SavedMetrics:
    def __init__(self, results: Path) -> None:
        self._results = results

    def load_job(self, name: str) -> dict[str, Any]:
        path = self._results / f"{name}.json"
        return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}

    def load_seeds(self, name: str) -> list[dict[str, Any]]:
        return [job_metrics for seed in range(3) if (job_metrics := self.load_job(f"{name}.{seed}"))]

    def get_scores(self, run: str, metric: str, split: str = "test") -> list[float]:
        return [job_metrics[split][metric] for job_metrics in self.load_seeds(f"accuracy.{run}")]

    def format_cell(self, run: str, metric: str, split: str = "test", digits: int = 2) -> str:
        return format_interval(self.get_scores(run, metric, split), digits=digits)


def build_accuracy_table(saved: SavedMetrics) -> Rows:
    yield ["Corpus", "Metric", "`compact`", "With its catalog", "Linear baseline"]
    for corpus, split, *metrics in (
        ("dstc2-live", "test", "item_f1", "exact"),
        ("dstc2-batch", "test", "item_f1", "exact"),
        ("slurp", "test-asr", "intent", "slu_f1"),
        ("snips", "test", "intent", "slot_f1"),
        ("catslu-map", "test", "item_f1", "exact"),
    ):
        for metric in metrics:
            listed = saved.format_cell(f"{corpus}.catalog", metric).replace(NOT_RUN, "")
            if not saved.load_seeds(f"accuracy.{corpus}"):
                continue
            linear = saved.load_job(f"accuracy.{corpus}.linear")[metric]
            yield [
                f"{corpus} `{split}`",
                METRICS[metric],
                saved.format_cell(corpus, metric, split),
                listed,
                f"{linear:.2f}",
            ]
    for metric in ("item_f1", "exact"):
        thinned = saved.format_cell("catslu-map.catalog", metric, "four fifths")
        yield ["catslu-map, a fifth of the catalog removed", METRICS[metric], "", thinned, ""]


def build_recipes_table(saved: SavedMetrics) -> Rows:
    yield ["Trained on", "Tested on", "Metric", "`compact`", "`accurate`"]
    for title, run, split, *metrics in (
        ("slurp, 15 examples an intent", "slurp.15shot", "test-asr", "intent", "slu_f1"),
        ("slurp, text", "slurp", "test-asr", "intent", "slu_f1", "exact"),
        ("slurp, text", "slurp", "test", "intent", "slot_f1"),
        ("slurp-spoken, lists", "slurp-spoken", "test", "intent", "exact"),
    ):
        for metric in metrics:
            cells = (saved.format_cell(name, metric, split) for name in (run, f"{run}.default"))
            yield [title, f"`{split}`", METRICS[metric], *cells]


def build_confidence_table(saved: SavedMetrics) -> Rows:
    yield ["Model", "Tested on", "Calibration error", "Exact match that the default threshold costs"]
    for run, split in (
        *((corpus, "test") for corpus in ("dstc2-live", "dstc2-batch", "catslu-map.catalog", "snips", "slurp-spoken")),
        *((run, "test-asr") for run in ("slurp", "slurp.default")),
    ):
        pairs = zip(
            saved.get_scores(run, "exact", split), saved.get_scores(run, "exact_at_default", split), strict=True
        )
        title = run.replace(".default", ", `accurate`").replace(".catalog", " with catalog").replace(".", ", ")
        yield [
            title,
            f"`{split}`",
            saved.format_cell(run, "calibration_error", split, 3),
            format_interval([a - b for a, b in pairs]),
        ]


def build_assistant_table(saved: SavedMetrics) -> Rows:
    def format_cells(key: str, prefix: str = "") -> list[str]:
        runs = (saved.load_seeds(f"cases.{prefix}{system}") for system in SYSTEMS)
        return [", ".join(f"{job_metrics[key]:g}" for job_metrics in values) or NOT_RUN for values in runs]

    german = format_cells("right", "german-")
    yield ["Each seed", *SYSTEMS.values()]
    yield ["Hard cases right, of 40", *format_cells("right")]
    yield ["German cases right, of 30", german[0], "", german[1]]
    yield ["Another name taken for a closed list's only one, %", *format_cells("other_name")]
    yield ["The same, when the two share a surname, %", *format_cells("same_surname")]
    left_out = (saved.format_cell(run, "rejected", digits=1) for run in ("slurp.left-out", "slurp.left-out.default"))
    yield ["slurp's left-out domains rejected, %", *left_out, ""]


def build_catalog_size_table(saved: SavedMetrics) -> Rows:
    job_metrics = saved.load_job("cases.catalog-size.0")
    yield ["Contacts", "Median parse", "Load", "Misheard names found"]
    for variant in ("30", "500", "500 per call", "100000") if job_metrics else ():
        load = f"{job_metrics[f'load {variant}']:.2f} s" if f"load {variant}" in job_metrics else ""
        yield [
            variant.replace("00000", "00,000"),
            f"{job_metrics[f'parse {variant}']:.2f} ms",
            load,
            f"{job_metrics[f'found {variant}']:.1f}%",
        ]


def build_speed_table(saved: SavedMetrics) -> Rows:
    yield ["Measure", "`compact`", "Linear baseline", "Ratio"]
    for key, (our_values, *peer_value) in saved.load_job("speed").items():
        title, form = MEASURES[key]
        peer_cells = [form.format(peer_value[0]), f"{our_values / peer_value[0]:.2g}x"] if peer_value else ["", ""]
        yield [title, form.format(our_values), *peer_cells]


def build_rasa_table(saved: SavedMetrics) -> Rows:
    job_metrics = saved.load_job("rasa_peer")
    yield ["Measure", "Rasa 3.6", *SYSTEMS.values()]
    titles = {
        "plain_parse": "Median parse with no catalog, ms",
        "parse": "The same, with a catalog for mondegreen",
        "train": "Training, s",
        "start": "Start to first result, s",
        "memory": "Peak memory, MB",
    }
    for key, title in titles.items() if job_metrics else ():
        peer_value, *our_values = (values[key] for values in job_metrics.values())
        yield [
            title,
            _format_number(peer_value),
            *(f"{_format_number(values)} ({peer_value / values:.1f}x)" for values in our_values),
        ]
    if not job_metrics:
        return
    if slurp := saved.load_job("rasa_peer.slurp"):
        # All of the small assistant's time counts as start-up, which errs in Rasa's favour.
        peer_value = (slurp["seconds"] - job_metrics["rasa"]["train"]) / slurp["epochs"] * RASA_EPOCHS
        our_values = [saved.load_job(f"accuracy.{run}.0")["seconds"] for run in ("slurp", "slurp.default")]
        title = f"Training on slurp, s; Rasa's from {slurp['epochs']} of its {RASA_EPOCHS} epochs"
        yield [title, f"{peer_value:,.0f}", *(f"{values} ({peer_value / values:.0f}x)" for values in our_values), ""]
    titles = {
        "slow_parse": "90th percentile of a parse with a catalog, ms",
        "network": "The network's share of a parse, %",
        "file": "Model file, MB",
    }
    for key, title in titles.items():
        yield [title, "", *(_format_number(job_metrics[system][key]) for system in SYSTEMS)]


def _format_number(number: float) -> str:
    return f"{number:,.{2 if number < 10 else 0}f}"


def build_interfaces_table(saved: SavedMetrics) -> Rows:
    yield ["Input", *SYSTEMS.values()]
    for key, times in saved.load_job("interfaces").items():
        yield [INPUTS[key], *(" / ".join(f"{time:.1f}" for time in times[system]) for system in SYSTEMS)]


def build_scale_table(saved: SavedMetrics) -> Rows:
    yield ["Records", "Seconds", "Peak memory, MB"]
    for count in (100_000, 1_000_000):
        job_metrics = saved.load_job(f"scale.{count}")
        yield [f"{count:,}", *(f"{job_metrics[key]:,}" if job_metrics else NOT_RUN for key in ("seconds", "megabytes"))]


def build_logs_table(saved: SavedMetrics) -> Rows:
    corpora = ("dstc2-live", "slurp-spoken", "catslu-map")
    yield ["Typed examples, and", *(title for corpus in corpora for title in (corpus, "Gap closed"))]
    for part, title in LOGS.items():
        row = [title]
        for corpus in corpora:
            low, values, high = scores = [
                saved.get_scores(f"{corpus}.{name}", "item_f1") for name in ("text", part, "labelled")
            ]
            low, values, high = map(statistics.mean, scores) if all(scores) else (0, 0, 0)
            row += (
                saved.format_cell(f"{corpus}.{part}", "item_f1"),
                f"{(values - low) / (high - low):.0%}" if high > low else "",
            )
        yield row


def build_more_logs_table(saved: SavedMetrics) -> Rows:
    yield ["Trained on", "Item F1"]
    for title, run in {
        "dstc2-live: typed examples and raw logs, without the logs' confusions": "dstc2-live.logs.no-habits",
        "The same with the confusions, without the first model's labels": "dstc2-live.logs.no-teacher",
        "dstc2-live: half the calls, labelled, from the other recogniser": "dstc2-live.from-batch",
        "The same, and the live recogniser's raw logs": "dstc2-live.from-batch.logs",
        "slurp-spoken, `accurate`: 15 typed examples an intent": "slurp-spoken.15shot.default",
        "The same, and the other sentences' raw logs": "slurp-spoken.15shot.logs.default",
    }.items():
        yield [title, saved.format_cell(run, "item_f1")]
    for variant, title in {
        "typed": "dstc2-live: 500 typed examples",
        "random": "The same, and 200 labelled lists drawn at random",
        "review": "The same, and 200 that `review` picked",
    }.items():
        yield [title, format_interval(saved.load_job("logs.review").get(variant, []))]


def build_imitation_table(saved: SavedMetrics) -> Rows:
    yield ["Recogniser", "Its word error rate", "The imitation's"]
    yield from (
        [corpus, *(f"{rate:.1f}" for rate in rates)] for corpus, rates in saved.load_job("logs.imitation").items()
    )


def build_home_assistant_table(saved: SavedMetrics) -> Rows:
    job_metrics = saved.load_job("home_assistant")
    yield ["Sentences", "Agent", "Right", "Refused", "Wrong"]
    titles = {
        "household_hassil": ("60 household", "hassil"),
        "household_builtin": ("60 household", "hassil, then gazetteer-matcher"),
        "household_catalog": ("60 household", "mondegreen without `--home`"),
        "household": ("60 household", "mondegreen"),
        "farmhouse": ("105 for a second house", "mondegreen"),
        "apartment": ("40 German", "mondegreen"),
        "spoken_exact": ("150 spoken", "mondegreen, exact templates only"),
        "spoken_catalog": ("150 spoken", "mondegreen without `--home`"),
        "spoken": ("150 spoken", "mondegreen"),
    }
    for key, title in titles.items():
        if job_metrics and job_metrics.get(key):
            yield [*title, *(str(job_metrics[key][verdict]) for verdict in ("right", "refused", "wrong"))]


def update_pages(docs: Path, results: Path) -> None:
    saved = SavedMetrics(results)
    pages = {
        "results.md": (
            build_accuracy_table,
            build_recipes_table,
            build_assistant_table,
            build_confidence_table,
        ),
        "performance.md": (
            build_rasa_table,
            build_speed_table,
            build_interfaces_table,
            build_catalog_size_table,
            build_scale_table,
        ),
        "your-data.md": (build_logs_table, build_more_logs_table, build_imitation_table),
        "how-to-home-assistant.md": (build_home_assistant_table,),
    }
    for page, tables in pages.items():
        fill_tables(
            docs / page,
            {table.__name__.removeprefix("build_").removesuffix("_table"): table(saved) for table in tables},
        )


if __name__ == "__main__":
    update_pages(Path(__file__).parents[1] / "docs", Path(__file__).with_name("results"))
