"""The vocabulary of spelling, by language."""

from typing import NamedTuple


class Alphabet(NamedTuple):
    """Each field is a space-separated list. An underscore stands for a space within an entry."""

    letter_names: str = ""
    """word=letter pairs whose word rarely has another meaning."""
    homophones: str = ""
    """word=letter pairs whose word is far more often an ordinary word."""
    code_words: str = ""
    """Words of a spelling alphabet, each of which stands for its initial."""
    example_links: str = ""
    """Phrases between a letter and its example word."""
    case_words: str = ""
    separators: str = ""
    stop_words: str = ""
    """Short words that are not read as a group of letters in a code."""


NATO = (
    "alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett juliette kilo lima mike november "
    "oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu"
)

ALPHABETS = {
    "en": Alphabet(
        letter_names="ay=a bee=b cee=c dee=d ee=e ef=f eff=f gee=g aitch=h haitch=h jay=j kay=k el=l ell=l elle=l "
        "em=m en=n pee=p cue=q ar=r es=s ess=s tee=t vee=v ex=x wye=y zed=z zee=z",
        homophones="a=a eh=a be=b see=c sea=c i=i eye=i aye=i oh=o owe=o pea=p queue=q are=r tea=t you=u ewe=u why=y",
        example_links="as_in as_for like_in for like",
        case_words="capital uppercase lowercase letter",
        separators="dash hyphen slash stroke space dot underscore apostrophe",
        stop_words="am an as at by do go he hi id if im in is it me my no of ok on or pm so to up us we all and any "
        "ask bag box bus but buy can car day did due end few fly for get got had has her hey him his how ill its ive "
        "job key let may new nor not now odd off old our out own pay per pin put ref ran run say set she the too top "
        "try use via was way who yep yes yet zip mr mrs ms dr",
    ),
    "fr": Alphabet(
        letter_names="bé=b cé=c dé=d effe=f gé=g ache=h ji=j ka=k emme=m enne=n pé=p ku=q erre=r esse=s té=t vé=v "
        "ixe=x zède=z",
        homophones="a=a à=a y=y elle=l aime=m haine=n air=r thé=t hache=h",
        code_words="anatole berthe célestin désiré eugène françois gaston henri irma joseph kléber louis marcel "
        "nicolas pierre quintal raoul suzanne thérèse ursule william xavier yvonne zoé",
        example_links="comme_dans comme de",
        case_words="majuscule minuscule lettre",
        separators="tiret trait barre slash point espace",
        stop_words="au ce de du en et il je la le ma me mon ne nom non on ou oui par pas que qui sa se son sur ta "
        "les des est",
    ),
    "es": Alphabet(
        letter_names="be=b ce=c efe=f ge=g hache=h jota=j ka=k ele=l eme=m ene=n eñe=ñ pe=p cu=q erre=r ere=r uve=v "
        "equis=x ye=y zeta=z",
        homophones="a=a y=y de=d ese=s te=t ve=v",
        example_links="como_en como de",
        case_words="mayúscula minúscula letra",
        separators="guion guión barra punto espacio",
        stop_words="al con del el en es la las le lo los me mi no por que se si sí su un soy",
    ),
    "it": Alphabet(
        letter_names="bi=b effe=f gi=g acca=h kappa=k cappa=k elle=l emme=m enne=n pi=p cu=q erre=r esse=s vu=v "
        "ics=x ipsilon=y zeta=z",
        homophones="a=a e=e ci=c di=d ti=t vi=v",
        code_words="ancona bologna como domodossola empoli firenze genova imola livorno milano napoli otranto "
        "palermo padova roma savona torino udine venezia zara",
        example_links="come di",
        case_words="maiuscola minuscola lettera",
        separators="trattino barra punto spazio",
        stop_words="al che con da del il in la le lo mi mia mio no non per se si sì un",
    ),
    "nl": Alphabet(
        letter_names="bee=b cee=c dee=d ef=f gee=g haa=h jee=j kaa=k el=l em=m pee=p kuu=q es=s tee=t vee=v iks=x "
        "ypsilon=y zet=z",
        homophones="en=n er=r thee=t wee=w zee=c",
        code_words="anton bernard cornelis dirk eduard ferdinand gerard hendrik izaak johan karel lodewijk maria "
        "nico otto pieter rudolf simon theodoor utrecht willem xantippe zaandam",
        example_links="van_de van als_in zoals",
        case_words="hoofdletter letter",
        separators="streepje koppelteken punt spatie",
        stop_words="aan ben dat de die dit het ik in is ja je met nee of op te van",
    ),
    "pt": Alphabet(
        letter_names="bê=b cê=c dê=d efe=f gê=g agá=h jota=j capa=k eme=m ene=n pê=p erre=r tê=t dáblio=w xis=x "
        "ípsilon=y zê=z",
        homophones="a=a e=e é=e o=o cá=k ele=l quê=q esse=s vê=v",
        example_links="como_em como de",
        case_words="maiúscula minúscula letra",
        separators="traço hífen barra ponto espaço",
        stop_words="as com da do em eu me meu na no não os por que se sim sou",
    ),
    "pl": Alphabet(
        letter_names="be=b ce=c de=d ef=f gie=g ha=h jot=j ka=k el=l eł=ł em=m en=n pe=p er=r es=s fał=v wu=w iks=x "
        "igrek=y zet=z żet=ż",
        homophones="a=a i=i ku=q te=t",
        example_links="jak_w jak",
        case_words="duże wielkie małe litera",
        separators="myślnik kreska ukośnik kropka spacja",
        stop_words="ale czy do ja kod mam mój na nie od po się tak ten to za",
    ),
    "de": Alphabet(
        letter_names="be=b ce=c ze=c de=d ef=f eff=f ge=g ha=h jot=j jott=j ka=k el=l ell=l em=m en=n pe=p ku=q "
        "te=t vau=v fau=v we=w ix=x ypsilon=y zett=z zet=z eszett=ss",
        homophones="ah=a zeh=c eh=e geh=g oh=o kuh=q er=r es=s tee=t weh=w",
        code_words="anton ärger berta bertha cäsar caesar dora emil friedrich gustav heinrich ida julius kaufmann "
        "konrad ludwig martha marta nordpol otto ökonom paula quelle richard samuel siegfried theodor ulrich übermut "
        "viktor wilhelm xanthippe xaver zacharias zeppelin",
        example_links="wie_in wie_bei wie für",
        case_words="gross grosses klein kleines",
        separators="strich bindestrich minus schrägstrich punkt leerzeichen unterstrich",
        stop_words="am an da du im in ja ob so um wo zu nr als auf aus bei bin bis das dem den der die für hab hat "
        "ich ihr ist mal man mir mit nun nur sie tag uhr und uns vom von vor war was wer wie wir zug zum zur",
    ),
}
