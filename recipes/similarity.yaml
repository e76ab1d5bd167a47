# Our best general-purpose English vectors: dstdict vectors fit recipes/similarity.yaml -o out.txt
# Chosen on SimVerb-3500 less its SimLex pairs, and on eval/dev_pairs.tsv.
# Paths are in the data folder.
vectors: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
constraints:
  wordnet: [antonyms, synsets, similar, hypernyms]
  synonyms: [constraints/ppdb_synonyms.txt]
  antonyms: [constraints/ppdb_antonyms.txt, constraints/wordnet_antonyms.txt]
  conceptnet: [attributes/conceptnet_edges.tsv.xz]
counter_fitting: {delta: 1.3, gamma: 0.25, k1: 0.2, k3: 0, steps: 14}
fit:
  method: [attract-repel, counter-fit]
  more_vectors: [sentence-transformers/all-mpnet-base-v2]
  taxonomy: 0.7
  dimensions: 600
  rare_words: true
  map_unnamed: true
  keep: 0.6
  rough: true
