"""Letter-to-sound rules for out-of-vocabulary words. The `phonemes` module defines the symbols."""

import re
from functools import cache

# Each rule is "pattern=phonemes"; the first that matches at an offset applies. Other letters map to themselves.
_VOWEL = "[aeiouy]"
_LONG = "(?=[^aeiouwxy]e[sd]?$)"  # before a consonant and a silent e
_RULES = {
    "en": f"""
        ^kn=n ^gn=n ^wr=r ^ps=s ^x=z mb$=m gn$=n tch=C sch=S chr=kr ch=C sh=S ph=f th=T wh=w ck=k dge?=J qu?=kw
        ng(?!e)=N n(?=k)=N x=ks [ts]ion=S@n [tc]ious=S@s ous$=@s ture=C@r [ao]ugh(?=t)=o ough=O eigh=E igh=Y ^gh=g gh=
        cc(?=[eiy])=ks c(?=[eiy])=s c=k g(?=e$|y$|ia|io)=J j=J (?<=[^aeiou])le$=@l
        air=er are$=er ear=ir ar(?!{_VOWEL}|r)=ar [eiuy]r(?!{_VOWEL}|r)=@r (?<=...)o[u]?r$=@r or=or
        ee=i ea=i ie=i ey$=i e[iy]=E a[iy]=E oa=O oe$=O oo=u ow(?=e?$|a)=O o[uw]=W o[iy]=Q a[uw]=o e[uw]=u u[ei]=u
        a{_LONG}=E e{_LONG}=i [iy]{_LONG}=Y o{_LONG}=O u{_LONG}=u
        (?<=...)e$= (?<=..[^cgsxzh])e(?=s$)= (?<=..[^td])e(?=d$)= (?<=[bdglmnrvwe])s$=z
        ^y=y (?<={_VOWEL})y=y y$=i y=I ah?$=@ o$=O i(?=$|[aou])=i u(?=$|[^aeiou]{_VOWEL})=u (?<={_VOWEL})h(?!{_VOWEL})=
        (?<=...)[aeo](?=[nlm]$)=@ a=A i=I o=a u=@
    """,
    "de": f"""
        tsch=C sch=S ^s(?=[pt])=S chs=ks ^ch=k ch=x ck=k ph=f th=t dt=t t?z=ts qu=kv ng=N x=ks ig$=ix b$=p d$=t g$=k
        [ae][iy]=Y [ae]u(?<!au)=Q au=W ie=i er$=@ e$=@ (?<={_VOWEL})h= v=f w=v j=y c=k y=i ss=s s(?={_VOWEL})=z
    """,
    "pinyin": "zh=J ch=C sh=S z=ʒ ng=N ao=W ai=Y ei=E ou=O (?<=[zcshr])i=I ^yi=i ^wu=u v=u e(?!$)=@",
    "und": "s?ch=S sh=S zh=Z ph=f ck=k qu?=k x=ks ng=N c(?=[eiy])=s c=k j=J ou=u (?<=[bdgkpt])h= y(?![aeiou])=i",
}
_NON_ALPHANUMERIC = re.compile(r"[^a-z0-9]")


def apply_letter_to_sound_rules(letters: str, language: str) -> str:
    """Return the phonemes of the lowercase ASCII `letters`. A `language` without rules uses generic Latin ones."""
    pattern, phonemes = _compile_rules(language if language in _RULES else "und")
    return pattern.sub(lambda match: phonemes[(match.lastindex or 0) - 1], _NON_ALPHANUMERIC.sub("", letters))


@cache
def _compile_rules(language: str) -> tuple[re.Pattern[str], list[str]]:
    rules = [rule.rpartition("=") for rule in _RULES[language].split()]
    return re.compile("|".join(f"({pattern})" for pattern, _, _ in rules)), [phonemes for _, _, phonemes in rules]
