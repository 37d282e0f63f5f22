"""The words that surround a name, a code or an address in an answer, by language."""

from functools import lru_cache
from typing import NamedTuple

from mondegreen.text.tokenization import Words, split_words


class AnswerVocabulary(NamedTuple):
    """Each field is a space-separated list. An underscore stands for a space within an entry."""

    carriers: str = ""
    """Phrases that introduce, follow or divide a value and are no part of it."""
    function_words: str = ""
    """Frequent words that are not names."""
    negations: str = ""
    """Words that deny the value after them."""
    hint_links: str = ""
    """Phrases between a name and a letter of it: "Clarke with an e"."""
    name_particles: str = ""
    """Words that stay in lower case within a name."""
    symbols: str = ""
    """phrase=character pairs for email addresses and phone numbers."""
    declensions: tuple[str, ...] = ()
    """For each case and gender, the ending=base pairs that restore the nominative of each word of a name."""


ANSWER_VOCABULARIES = {
    "en": AnswerVocabulary(
        carriers="my_name_is my_names the_name_is name_is my_full_name_is first_name_is first_name last_name_is "
        "last_name second_name family_name surname_is surname my_first_name_is my_last_name_is my_surname_is "
        "and_my_last_name_is and_my_surname_is and_the_surname_is and_last_name and_surname and_then then "
        "it_is its thats that_is that_would_be this_is i_am im i_said call_me you_can_call_me spelled spelt "
        "which_is let_me_spell_that ill_spell_it ill_spell_that you_spell_it speaking here please thanks thank_you "
        "yes yeah yep okay ok hello hi hey sorry well so mr mrs ms miss mister dr doctor number_is code_is "
        "postcode_is reference_is my_email_is email_is address_is my_email_address_is all_one_word all_lowercase "
        "all_lower_case",
        function_words="a about again agent all an and any are as at be because been but by bye can cant could did "
        "didnt do does dont email for from get give goodbye got had has have he hear help her his hold how i id if in "
        "is it ive just know let like me moment my name need no nope not now of on one or our pardon repeat say "
        "second send she someone speak talk tell that the their them there they think this to understand under us "
        "use wait want was we were what whats when where which who why with would you your address contact",
        negations="not isnt wasnt",
        hint_links="with_an with_a with spelled_with_an spelled_with_a spelt_with_an spelt_with_a",
        name_particles="van von de der den da di del la le bin al",
        symbols="at=@ at_sign=@ dot=. point=. period=. full_stop=. dash=- hyphen=- minus=- underscore=_ "
        "under_score=_ plus=+",
    ),
    "de": AnswerVocabulary(
        carriers="mein_name_ist der_name_ist ich_heiße ich_bin hier_ist hier_spricht das_ist es_ist vorname nachname "
        "mein_vorname_ist mein_nachname_ist geschrieben buchstabiert ich_buchstabiere also ja hallo guten_tag bitte "
        "danke herr frau doktor lautet nummer_ist adresse_ist mail_ist",
        function_words="aber als am an auch auf bin das dem die ein eine es für haben habe ich ihr im in ist kann "
        "können mein meine mich mir mit möchte moment name nein nicht noch oder sie sind und warum was weiß wer wie "
        "wiederholen wir zu adresse mail",
        negations="nicht",
        hint_links="mit_einem mit",
        name_particles="von van zu der den de",
        symbols="at=@ ät=@ klammeraffe=@ punkt=. minus=- bindestrich=- strich=- unterstrich=_ plus=+",
    ),
    "fr": AnswerVocabulary(
        carriers="je_mappelle mon_nom_est mon_nom_cest mon_prénom_est je_suis cest prénom nom_de_famille ça_sécrit "
        "oui bonjour merci sil_vous_plaît monsieur madame alors numéro_est adresse_est",
        function_words="à avec ce comment est et il je mais me moi mon ne nom non ou pas pour pouvez que quoi "
        "répéter sais un une veux vous adresse mail",
        negations="pas",
        hint_links="avec_un avec",
        name_particles="de du des la le",
        symbols="arobase=@ arrobase=@ at=@ point=. tiret_bas=_ tiret_du_bas=_ underscore=_ tiret=- plus=+",
    ),
    "es": AnswerVocabulary(
        carriers="me_llamo mi_nombre_es mi_apellido_es soy nombre apellido se_escribe sí hola gracias por_favor "
        "señor señora pues número_es correo_es",
        function_words="a cómo con el en es lo me mi no para por puede que qué quiero repetir sé un una correo",
        negations="no_es",
        hint_links="con_una con",
        name_particles="de del la las los y",
        symbols="arroba=@ punto=. guion_bajo=_ guión_bajo=_ guion=- guión=- más=+",
    ),
    "it": AnswerVocabulary(
        carriers="mi_chiamo il_mio_nome_è il_mio_cognome_è sono nome cognome si_scrive sì buongiorno ciao grazie "
        "per_favore signor signora allora numero_è mail_è",
        function_words="a che come con cosa è il in mi mia mio no non per può ripetere so un una voglio mail",
        negations="non",
        hint_links="con_la con_una con",
        name_particles="di de da del della",
        symbols="chiocciola=@ punto=. trattino_basso=_ underscore=_ trattino=- più=+",
    ),
    "nl": AnswerVocabulary(
        carriers="mijn_naam_is ik_heet ik_ben u_spreekt_met dat_is het_is voornaam achternaam gespeld ja hallo "
        "bedankt dank_u alstublieft meneer mevrouw nummer_is adres_is",
        function_words="dat een en herhalen hoe ik is kunt met mijn naam nee niet of voor wat weet wil adres",
        negations="niet",
        hint_links="met_een met",
        name_particles="van de der den het ten ter te",
        symbols="apenstaartje=@ apenstaart=@ at=@ punt=. laag_streepje=_ underscore=_ streepje=- min=- plus=+",
    ),
    "pt": AnswerVocabulary(
        carriers="meu_nome_é o_meu_nome_é me_chamo eu_me_chamo chamo_me sou eu_sou nome sobrenome apelido "
        "escreve_se sim olá obrigado obrigada por_favor senhor senhora número_é email_é",
        function_words="a com como é em eu meu minha não o para pode por que quero repetir sei um uma email",
        negations="não_é",
        hint_links="com_um com",
        name_particles="de da do das dos e",
        symbols="arroba=@ ponto=. underline=_ underscore=_ traço=- hífen=- mais=+",
    ),
    "pl": AnswerVocabulary(
        carriers="nazywam_się mam_na_imię moje_imię_to moje_nazwisko_to moje_imię_i_nazwisko_to jestem imię nazwisko "
        "to_jest to_będzie to tak dobrze dzień_dobry dziękuję proszę pan pani z_tej_strony numer_to adres_to",
        function_words="ale chcę co czy dla do i ja jak jest mi mnie moje mój na nie o od powtórzyć się w wiem z "
        "adres zadzwoń",
        negations="a_nie",
        hint_links="przez",
        symbols="małpa=@ małpka=@ kropka=. podkreślnik=_ podkreślenie=_ myślnik=- kreska=- plus=+",
        declensions=(
            "a= ka=ek ła=eł ca=iec ca=ec ra=er ia= nia=ń cia=ć sia=ś ego=y iego=i ego= y=a i=a i=o ę=a ę=o",
            "owi= kowi=ek łowi=eł cowi=iec rowi=er iowi= emu=y iemu=i emu= ie=a ce=ka dze=ga dzie=da cie=ta",
            "em= iem= kiem=ek łem=eł cem=iec rem=er ym=y im=i ą=a ą=o",
            "y=a i=a i=ia ii=ia iej=a ej=a =",
            "ie=a ce=ka dze=ga dzie=da cie=ta rze=ra iej=a ej=a =",
            "ę=a ą=a =",
        ),
    ),
}


class PhraseTable:
    """Finds the entries of one field of an `AnswerVocabulary` in a sentence."""

    def __init__(self, entries: str) -> None:
        pairs = (entry.partition("=") for entry in entries.split())
        self._values = {split_words(phrase.replace("_", " ")): value for phrase, _, value in pairs}
        self._first_words = {phrase[0] for phrase in self._values}
        self._max_length = max(map(len, self._values), default=0)

    def match_phrase(self, words: Words, start: int) -> tuple[int, str]:
        """Return the word count and the value of the longest entry at `words[start]`; the count is 0 without one."""
        if start < len(words) and words[start] in self._first_words:
            for end in range(min(start + self._max_length, len(words)), start, -1):
                if (value := self._values.get(words[start:end])) is not None:
                    return end - start, value
        return 0, ""

    def find_spans(self, words: Words) -> list[range]:
        """Return the word indices of each entry in `words`, from left to right and without overlap."""
        spans: list[range] = []
        for start in range(len(words)):
            if (not spans or start >= spans[-1].stop) and (length := self.match_phrase(words, start)[0]):
                spans.append(range(start, start + length))
        return spans


get_phrase_table = lru_cache(maxsize=256)(PhraseTable)


def get_answer_vocabulary(language: str) -> AnswerVocabulary:
    """Return the vocabulary of `language`, a primary language subtag. That of an unknown language is empty."""
    return ANSWER_VOCABULARIES.get(language, AnswerVocabulary())


def list_base_forms(words: Words, language: str) -> list[Words]:
    """Return the nominatives that the name `words` may be an inflection of: "pawła dudka" gives "paweł dudek"."""
    base_forms: list[Words] = []
    for declension in get_answer_vocabulary(language).declensions:
        rules = [rule.split("=") for rule in declension.split()]
        names: list[Words] = [()]
        # All words of a name agree in case, so the feminine "aleksandra nowak" is no form of "aleksander nowak".
        for word in words:
            bases = [word.removesuffix(ending) + base for ending, base in rules if word[2:].endswith(ending)]
            names = [(*name, base) for name in names for base in bases]
        base_forms += [name for name in names if name[:1] != words[:1]]
    return list(dict.fromkeys(base_forms))
