recipe: default.v1
assistant_id: tables
language: en

pipeline:
  - name: WhitespaceTokenizer
  - name: RegexEntityExtractor
  - name: EntitySynonymMapper
