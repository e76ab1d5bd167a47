ontology: ../ontologies/banking.yaml
vectors: sentence-transformers/all-MiniLM-L6-v2
constraints:
  wordnet: [antonyms, synonyms, forms]
