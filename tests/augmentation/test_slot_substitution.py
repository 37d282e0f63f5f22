import random
from collections import Counter

from corpus import build_record, build_utterances
from mondegreen.catalog.schema import to_catalog
from mondegreen.training.context import TrainingContext
from mondegreen.training.initialization import build_network
from mondegreen.training.recipes import resolve_recipe


def test_substituted_values_meet_the_requirements_of_the_intent():
    domains = {"lamp": "light", "lantern": "light", "front door": "lock"}
    values = [{"value": value, "attributes": {"domain": domain}} for value, domain in domains.items()]
    catalog = to_catalog({"name": {"values": values, "requires": {"dim": {"domain": "light"}}}}, "test")
    context = TrainingContext(resolve_recipe("compact", {}), catalog, "en", Counter(dim=1), seed=0)
    utterances = build_utterances(
        [build_record("dim the [name:lamp]", "dim"), build_record("lock [name:front door]", "lock")]
    )
    slots = context.build_slot_registry(build_network(utterances, context)[1])
    sampler, (original,) = context.build_value_sampler(utterances, slots, random.Random(0)), utterances[0].slot_values
    assert {sampler.sample_value(("dim",), 0, original)[0].value for _ in range(50)} == {"lamp", "lantern"}
    assert {sampler.sample_value(("lock",), 0, original)[0].value for _ in range(50)} == set(domains)
