"""All that belongs to a language, as data in a folder that is named by its code.

    words.toml      function words, what attaches to a word, and words that look like codes
    negation.toml   what denies a mention
    forms.toml      other ways to write words, and the patterns that a build fills in
    answers.toml    how people wrap an answer
    phrasebook/     values and their rephrasings

The module of each file's name describes its keys. Every file and every key is optional. The lists
are model-written, without sight of any bot's lists or any corpus.
"""
