"""The phrasebook: values and their usual rephrasings. Each language has its own, in `languages/`.

It is model-written, without sight of any bot's lists or any corpus, and is never filtered or
extended by them. A file has sections like this:

    [slot name, other names for the slot]
    value: the very same thing, another | a narrower or related thing, another
"""
