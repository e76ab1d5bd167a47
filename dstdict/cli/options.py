"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

DictionaryFile = Annotated[Path, Argument(metavar="DICT", help="A dictionary file.")]
DictionaryOutput = Annotated[
    Path, Option("--output", "-o", metavar="DICT", help="The dictionary to write or update.")
]
From = Annotated[
    str | None,
    Option(
        "--from",
        metavar="FORMAT",
        help="The source's format, such as rasa, if it is not recognised.",
    ),
]
Data = Annotated[
    Path | None,
    Option(metavar="DIR", help="The folder of corpora and other data files [env: DSTDICT_DATA]."),
]
Vectors = Annotated[
    str | None,
    Option(metavar="V", help="A vector file, a spaCy pipeline's folder or a Hugging Face encoder."),
]
Method = Annotated[
    str | None,
    Option(
        metavar="M",
        help="ranked (the default) scores phrases from many sources. radius takes the words whose"
        " vectors are near the value.",
    ),
]
Language = Annotated[
    str | None,
    Option(metavar="CODE", help="The language, such as de, if the input names none or several."),
]
Device = Annotated[
    str, Option(metavar="D", help="cpu, cuda, or auto, which uses a GPU only where that is faster.")
]
Fresh = Annotated[
    bool, Option("--fresh", help="Discard the earlier dictionary's decisions and learned phrases.")
]
Column = Annotated[
    str | None, Option(metavar="NAME", help="The log's column or key that has the user's words.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Force = Annotated[
    bool, Option("--force", help="Overwrite the output, even if it is another kind of file.")
]


def _read_as(context: Context, encoding: str | None) -> str | None:
    if encoding:
        from dstdict.storage.decoding import reading_as

        context.with_resource(reading_as(encoding))
    return encoding


# Its callback does all the work, so a command need only declare it.
Encoding = Annotated[
    str | None,
    Option(
        metavar="NAME",
        callback=_read_as,
        help="The encoding of input files that are not Unicode, such as gbk.",
    ),
]
