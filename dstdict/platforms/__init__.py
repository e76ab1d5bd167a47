"""The platforms that lists are read from and written to. A new one is a module and a line here."""

from dstdict.errors import InputError, suggest
from dstdict.platforms.alexa import Alexa
from dstdict.platforms.base import Platform
from dstdict.platforms.clu import Clu
from dstdict.platforms.dialogflow_cx import DialogflowCx
from dstdict.platforms.dialogflow_es import DialogflowEs
from dstdict.platforms.hassil import Hassil
from dstdict.platforms.json_schema.platform import JsonSchema
from dstdict.platforms.lex import Lex
from dstdict.platforms.plain import WRITERS
from dstdict.platforms.rasa.platform import Rasa
from dstdict.platforms.spacy import Spacy
from dstdict.platforms.watson import Watson

PLATFORMS: dict[str, Platform] = {
    "rasa": Rasa(),
    "dialogflow-es": DialogflowEs(),
    "dialogflow-cx": DialogflowCx(),
    "lex": Lex(),
    "alexa": Alexa(),
    "clu": Clu(),
    "watson": Watson(),
    "hassil": Hassil(),
    "spacy": Spacy(),
    "json-schema": JsonSchema(),
}


def format_named(name: str) -> str:
    """A platform's name, or one of the plain formats'."""
    if (folded := name.lower()) not in PLATFORMS and folded not in WRITERS:
        raise InputError(f"unknown format '{name}'", suggest(name, [*WRITERS, *PLATFORMS]))
    return folded
