# yaml-language-server: $schema=schemas/recipe.schema.json
# dstdict build recipe.yaml -o dictionary.json
version: 1
ontology: ontology.yaml     # or your bot's export
# threshold: 0.05           # higher accepts less
# utterances: log.txt       # your users' messages, one a line
# corpus: dialogues.jsonl   # labelled dialogues, for `dstdict tune` and `dstdict evaluate`
