ontology: ../ontologies/restaurant.yaml
vectors: sentence-transformers/all-MiniLM-L6-v2
constraints:
  wordnet: [antonyms, synonyms, forms]
