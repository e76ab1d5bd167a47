"""Finding the gaps between a dictionary and a log."""

from pathlib import Path

from dstdict.api.outputs import DICTIONARY, existing_dictionary, refuse_input_as_output
from dstdict.hearing.finding import find_gaps
from dstdict.hearing.report import Gaps
from dstdict.hearing.suggesting import with_proposals
from dstdict.logs.reading import read_log
from dstdict.model.dictionary import Dictionary
from dstdict.storage.decoding import reading_as
from dstdict.storage.files import StrPath
from dstdict.storage.locking import locked
from dstdict.storage.overwriting import guard_output


def gaps(
    dictionary: Dictionary | StrPath,
    log: StrPath,
    output: StrPath | None = None,
    *,
    column: str | None = None,
    force: bool = False,
    encoding: str | None = None,
) -> Gaps:
    """Find what users say in a log that the dictionary does not match.

    The proposals are added as suggested entries to the dictionary at `output`. If there is none
    yet, it starts as a copy of `dictionary`.
    """
    refuse_input_as_output(output, [log], force)
    guard_output(output, DICTIONARY, force)
    if not isinstance(dictionary, Dictionary):
        dictionary = Dictionary.load(dictionary)
    with reading_as(encoding):
        found = find_gaps(dictionary, read_log(Path(log), column))
    if output is not None:
        with locked(output):  # The file is read only now, as a reviewer may have gone on.
            with_proposals(existing_dictionary(output, force) or dictionary, found).save(output)
    return found
