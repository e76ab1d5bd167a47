# yaml-language-server: $schema=schemas/ontology.schema.json
name: my bot
language: en
slots:
  price range: [cheap, moderate, expensive]
  payment:
    description: how the bill is paid   # steers the choice of sense
    values:
      cash:
      CC: {say: credit card, synonyms: [visa], never: [debit card]}
  delivery: {kind: boolean}
  branch: {kind: names, values: [Harbour Street, The Old Mill]}   # spelling variants only
