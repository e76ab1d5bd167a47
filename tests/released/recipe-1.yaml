version: 1
ontology: dictionary-1.json
language: en
method: radius
radius: 0.25
entries: 5
vectors: sentence-transformers/all-MiniLM-L6-v2
vocabulary_size: 1000
constraints: {wordnet: [antonyms, synonyms, forms]}
counter_fitting: {delta: 1.0, gamma: 0.0, rho: 0.2, k1: 0.1, k2: 0.1, k3: 0.1, steps: 20, max_rivals: 100}
fit: {method: retrofit, taxonomy: 0.5, dimensions: 50, map_unnamed: true}
corpus: {path: dialogues.jsonl, format: jsonl, shares: [70, 15, 15], seed: 0}
grid: {radius: [0.1, 0.2], threshold: [0.05]}
tracker: {lexical: false, ensemble: 1, hidden: 4}
