"""Small generated datasets."""

import json
import random
import re
from collections import Counter
from itertools import pairwise

from mondegreen.records import to_record
from mondegreen.training.context import TrainingContext
from mondegreen.training.recipes import resolve_recipe
from mondegreen.training.utterances import Utterance

QUICK = {"hidden": 48, "embedding": 48, "min_steps": 300, "epochs": 4}
TINY = {"hidden": 8, "embedding": 8, "min_steps": 1, "epochs": 2}


def build_record(markup, intent, **fields):
    """Return a record for `markup` such as "call [contact:hugh]" or "[room:lounge=living room] lights"."""
    text, slots = "", []
    for index, part in enumerate(re.split(r"\[(.*?)\]", markup)):
        if index % 2:
            name, _, surface = part.partition(":")
            part, _, value = surface.partition("=")
            slots.append({"name": name, "value": value or part, "start": len(text), "end": len(text) + len(part)})
        text += part
    return {"text": text, "intent": intent, "slots": slots, **fields}


def build_command_records():
    rooms = ["kitchen", "garage", "lounge=living room", "dining room", "attic", "study"]
    names = ["hugh", "Sean O'Farrow", "marla quenby", "otis", "priya venkel", "noor", "wren calloway", "felix"]
    frames = {
        "lights_on": [
            (["turn on the {} lights", "switch the lights on in the {}", "{} lights on please"], rooms),
            (["打开{}的灯", "把{}的灯打开"], ["厨房", "书房", "车库"]),
            (["เปิดไฟ{}", "ช่วยเปิดไฟ{}หน่อย"], ["ห้องครัว", "โรงรถ", "ระเบียง"]),
        ],
        "lights_off": [
            (["turn off the {} lights", "switch the lights off in the {}", "{} lights off please"], rooms),
            (["关掉{}的灯"], ["厨房", "书房", "车库"]),
        ],
        "call": [
            (["call {}", "ring {} please", "let's phone {} now"], names),
            (["{} को फ़ोन करो", "{} को कॉल लगाओ"], ["मीरा", "मोरी", "कविता नेगी"]),
        ],
    }
    records = []
    for intent, groups in frames.items():
        slot, domain = ("contact", "phone") if intent == "call" else ("room", "home")
        for templates, values in groups:
            records += [
                build_record(t.format(f"[{slot}:{v}]"), intent, domain=domain) for t in templates for v in values
            ]
    for first, second in pairwise(rooms):
        records.append(
            build_record(f"turn off the [room:{first}] and [room:{second}] lights", "lights_off", domain="home")
        )
    out_of_scope_texts = ["uh huh", "what a lovely day", "um", "hang on", "what was that noise", "a lovely dog"]
    return records + [build_record(text, None, domain=None) for text in out_of_scope_texts]


def build_nbest_records(count, seed):
    rng = random.Random(seed)
    confusions = {"thai": "tie", "greek": "creek", "phone": "foam", "cheap": "sheep", "address": "a dress", "bye": "by"}
    records = []
    for number in range(count):
        food, price = rng.choice(["thai", "greek", "indian"]), rng.choice(["cheap", "expensive"])
        text, context, intents, slots = rng.choice(
            [
                (f"{food} food", "What food?", [], {"food": food}),
                (f"i want {price} {food} food", "Hello", [], {"food": food, "price": price}),
                ("whatever you like", "What food?", [], {"food": "dontcare"}),
                ("whatever you like", "Which price range?", [], {"price": "dontcare"}),
                ("the phone number", "It is nice", ["request_phone"], {}),
                ("the address", "It is nice", ["request_address"], {}),
                ("the address and phone number", "It is nice", ["request_address", "request_phone"], {}),
                ("thank you bye", "It is nice", ["thanks", "bye"], {}),
                ("cough", "Hello", [], {}),
            ]
        )
        corrupted = " ".join(confusions.get(word, word) for word in text.split())
        texts = rng.sample([text, text, corrupted, f"uh {text}", f"{corrupted} the"], 4)
        records.append(
            {
                "id": f"call-{number}",
                "text": text,
                "hypotheses": [{"text": t, "score": -rank - rng.random()} for rank, t in enumerate(texts)],
                "context": context,
                "intent": intents,
                "slots": [{"name": name, "value": value} for name, value in slots.items()],
            }
        )
    return records


def write_records(path, records):
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), encoding="utf-8")
    return path


def get_labels(result):
    """Return the intent names and the (name, value) slots of `result`."""
    return sorted(intent.name for intent in result.intents), [(slot.name, slot.value) for slot in result.slots]


CATALOG = {
    "contact": [
        *("Marla Quenby", "Carla Quenby", "Hugh Fairweather", "Wren Calloway", "Zoë Pell-Harker", "Ravi Tandon"),
        *("Noor", "Felix Adeyemi", "Greta Lindgren", "林晓雯", "周明远", "王大海"),
    ],
    "room": {
        "values": [
            *("kitchen", "garage", "cellar", "study", "hall", "dining room", "bedroom 1", "bedroom 2"),
            {"value": "attic", "synonyms": ["loft"]},
        ],
        "closed": True,
    },
    "minutes": {"type": "number", "min": 1, "max": 120},
    "day": {"type": "date"},
}


def build_assistant_records():
    """Return a few in-scope, text-only examples, which cover only part of `CATALOG`."""
    rooms, names = ["kitchen", "garage", "dining room", "study"], ["Marla Quenby", "Noor", "Felix Adeyemi"]
    frames = {
        ("on", "room"): (["turn on the {} lights", "lights on in the {}", "switch the {} light on"], rooms),
        ("off", "room"): (["turn off the {} lights", "lights off in the {}", "switch the {} light off"], rooms),
        ("call", "contact"): (["call {}", "ring {} please", "get me {} on the phone", "call {} later on"], names),
        ("timer", "minutes"): (["set a timer for {} minutes", "start a {} minute timer"], ["five=5", "20", "ten=10"]),
    }
    records = [
        build_record(template.format(f"[{slot}:{value}]"), intent)
        for (intent, slot), (templates, values) in frames.items()
        for template in templates
        for value in values
    ]
    return records + [build_record(f"给[contact:{name}]打电话", "call") for name in ("周明远", "王大海")] * 2


def build_training_context(recipe, **settings):
    return TrainingContext(resolve_recipe(recipe, settings), {}, "en", Counter(), seed=0)


def build_utterances(records):
    return [Utterance.from_record(to_record(record, "test")) for record in records]
