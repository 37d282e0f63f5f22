"""Spoken number conventions per language that the RBNF spell-out rules do not cover."""

from typing import NamedTuple

from mondegreen.text.tokenization import Words, split_words


class NumberConventions(NamedTuple):
    """Each string is a list of words. An underscore stands for a space within one entry."""

    minus: str = ""
    point: str = ""
    joiner: str = ""
    and_a_half: str = ""
    article: str = ""
    """Counts as one before "hundred"."""
    oh: str = ""
    """Counts as zero among other digits."""
    repeats: str = ""
    """Entries are word=count, here and in `counts` and `scales`."""
    counts: str = ""
    scales: str = ""
    half_of: str = ""
    """Halves the scale word that follows: "half a million"."""
    lenient_point: str = ""
    """A decimal mark only where a number is expected."""
    unparsed_suffixes: str = ""
    """Make the preceding number part of a longer expression, whose value is null: "two thirds"."""
    ordinal_suffixes: str = ""
    ordinal_stems: str = ""
    """Entries are stem=number, for a language whose RBNF rules have no ordinals. Tens and units are combined."""
    ordinal_endings: str = ""
    """Each can follow each stem."""
    ambiguous_words: str = ""
    """Number words that, standing alone, more often mean something else."""
    homophones: str = ""
    """Entries are recognized=intended."""
    prepositions: str = ""
    """Homophones that precede a value as often as they start it."""
    false_correction_cues: str = ""
    """Start like a correction, but are none if more words follow."""


def parse_pairs(entries: str) -> dict[str, str]:
    """Return the space-separated key=value `entries` as a dictionary."""
    return dict(entry.split("=") for entry in entries.split())


def split_phrases(entries: str) -> list[Words]:
    """Return the words of each of the space-separated `entries`, in which an underscore is a space."""
    return [split_words(entry.replace("_", " ")) for entry in entries.split()]


_BELGIAN_AND_SWISS_TENS = " ".join(
    f"{tens}_{unit}={value + offset}"
    for tens, value in (("septante", 70), ("huitante", 80), ("octante", 80), ("nonante", 90))
    for offset, unit in enumerate(["", "et_un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf"])
)
_CHINESE = NumberConventions(
    minus="负 負 零_下",
    point="点 點",
    counts="零=0 〇=0 幺=1 两=2 兩=2 "
    + " ".join(f"一_十_{unit}={10 + n}" for n, unit in enumerate("_一二三四五六七八九")),
    scales="万=10000 萬=10000 亿=100000000 億=100000000",
    ambiguous_words="一 百 千 万 萬 零 幺",
)

NUMBER_CONVENTIONS = {
    "en": NumberConventions(
        minus="minus negative",
        point="point",
        joiner="and",
        and_a_half="and_a_half",
        article="a",
        oh="oh o",
        repeats="double=2 triple=3 treble=3 quadruple=4",
        counts="nought=0 naught=0 niner=9 fourty=40",
        scales="dozen=12 grand=1000 lakh=100000 lakhs=100000 crore=10000000 crores=10000000 trillion=1000000000000",
        half_of="half_a half",
        unparsed_suffixes="k halves thirds quarters fifths eighths tenths and_a_quarter and_a_third and_three_quarters",
        ordinal_suffixes="st nd rd th",
        ambiguous_words="grand naught million billion",
        homophones="won=one to=two too=two tree=three free=three for=four fore=four sicks=six sex=six ate=eight "
        "nein=nine tin=ten owe=oh forth=fourth",
        prepositions="to for",
        false_correction_cues="no_one wait_one wait_a",
    ),
    "de": NumberConventions(
        minus="minus",
        point="komma",
        joiner="und",
        and_a_half="einhalb und_ein_halb undeinhalb",
        repeats="doppel=2 doppelte=2 dreifach=3",
        counts="zwo=2",
        scales="dutzend=12 billion=1000000000000 billionen=1000000000000",
        half_of="halbe halben halbes",
        unparsed_suffixes="drittel viertel fünftel achtel zehntel",
        ordinal_suffixes="te ter ten tes",
        ambiguous_words="ein eine einen einer eines einem achte achten million millionen",
        homophones="nein=neun sex=sechs wir=vier für=vier zehen=zehn ach=acht eis=eins",
        prepositions="für wir ach nein",
    ),
    "es": NumberConventions(
        minus="menos",
        point="coma punto",
        lenient_point="con",
        and_a_half="y_medio",
        half_of="medio media",
        scales="docena=12 docenas=12 billón=1000000000000 billones=1000000000000",
        unparsed_suffixes="tercio tercios cuartos quintos y_cuarto decenas centenas",
        ambiguous_words="un una segundo segunda cuarto",
    ),
    "fr": NumberConventions(
        minus="moins",
        point="virgule",
        and_a_half="et_demi",
        half_of="demi",
        counts=f"quatre_vingt=80 {_BELGIAN_AND_SWISS_TENS}",
        scales="douzaine=12 douzaines=12 billion=1000000000000 billions=1000000000000",
        unparsed_suffixes="tiers quart quarts et_quart dizaine dizaines centaine centaines",
        ambiguous_words="un une",
    ),
    "it": NumberConventions(
        minus="meno",
        point="virgola",
        and_a_half="e_mezzo",
        half_of="mezzo mezza",
        scales="cent=100 dozzina=12 dozzine=12",
        unparsed_suffixes="terzi quarti e_un_quarto",
        ambiguous_words="un una uno prima secondo",
    ),
    "pt": NumberConventions(
        minus="menos",
        point="vírgula ponto",
        lenient_point="com",
        joiner="e",
        and_a_half="e_meio",
        half_of="meio meia",
        counts="catorze=14 quatorze=14 dezesseis=16 dezasseis=16 dezessete=17 dezassete=17 dezenove=19 dezanove=19",
        scales="dúzia=12 dúzias=12 trilhão=1000000000000 trilhões=1000000000000",
        unparsed_suffixes="terço terços dezenas centenas milhares",
        ambiguous_words="um uma segundo segunda quarto quarta quinta sexta",
    ),
    "nl": NumberConventions(
        minus="min",
        point="komma",
        joiner="en",
        and_a_half="ënhalf enhalf en_een_half ëneenhalf eneenhalf",
        half_of="half",
        counts="één=1",
        scales="dozijn=12 biljoen=1000000000000",
        ambiguous_words="een",
    ),
    "sv": NumberConventions(minus="minus", point="komma", joiner="och", ambiguous_words="en ett andra"),
    "da": NumberConventions(minus="minus", point="komma", joiner="og", ambiguous_words="en et anden andet"),
    "no": NumberConventions(minus="minus", point="komma", joiner="og", ambiguous_words="en et ei andre"),
    "pl": NumberConventions(
        minus="minus",
        point="przecinek",
        and_a_half="i_pół",
        half_of="pół",
        scales="tysiąca=1000 miliona=1000000 tuzin=12 tuziny=12",
        ordinal_stems="pierwsz=1 drug=2 drugi=2 trzec=3 trzeci=3 czwart=4 piąt=5 szóst=6 siódm=7 ósm=8 "
        "dziewiąt=9 dziesiąt=10 "
        "jedenast=11 dwunast=12 trzynast=13 czternast=14 piętnast=15 szesnast=16 siedemnast=17 osiemnast=18 "
        "dziewiętnast=19 dwudziest=20 trzydziest=30 czterdziest=40 pięćdziesiąt=50 sześćdziesiąt=60 "
        "siedemdziesiąt=70 osiemdziesiąt=80 dziewięćdziesiąt=90 dwutysięczn=2000",
        ordinal_endings="ego y a ej ą e ym iego i iej ie im",
        ambiguous_words="drugi druga drugie drugiego drugiej drugą drugim",
    ),
    "ru": NumberConventions(minus="минус", point="запятая точка"),
    "tr": NumberConventions(minus="eksi", point="virgül", ambiguous_words="bir"),
    "bg": NumberConventions(joiner="и"),
    "fa": NumberConventions(joiner="و"),
    "is": NumberConventions(joiner="og"),
    "sq": NumberConventions(joiner="e"),
    "hi": NumberConventions(
        minus="माइनस ऋण", point="दशमलव", counts="पांच=5 छः=6 छे=6 ज़ीरो=0", scales="हजार=1000", ambiguous_words="एक दो"
    ),
    "th": NumberConventions(minus="ลบ", point="จุด"),
    "ja": NumberConventions(minus="マイナス", point="点", counts="零=0 ゼロ=0", ambiguous_words="一 千 万"),
    "ko": NumberConventions(
        minus="마이너스", point="점", ambiguous_words="영 공 일 이 삼 사 오 육 칠 팔 구 십 백 천 만 한 두 세 네 열"
    ),
    "zh": _CHINESE,
    "yue": _CHINESE,
}
