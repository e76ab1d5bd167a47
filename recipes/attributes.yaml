# Our best for discriminative attributes. It also learns from the validation triples, and uses this
# task's pair counts. Paths are in the data folder, and `data fetch` offers only the triples.
train: attributes/semeval/train.txt
validation: attributes/semeval/validation.txt
test: attributes/semeval/test_truth.txt  # only `ablate` reads it

features: [similarity, sme, wikipedia, wordnet, ngrams, edges, ancestors]
vectors: sentence-transformers/all-MiniLM-L6-v2
more_vectors:
  - sentence-transformers/all-mpnet-base-v2
  - sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
conceptnet: attributes/conceptnet_edges.tsv.xz
wikipedia: attributes/wikipedia_summaries.jsonl.xz
ngrams: [attributes/unigram_counts.txt.xz, attributes/bigram_counts.txt.xz]
pair_counts: attributes/books_pair_counts.tsv.xz  # this task's pairs, and no others

# Most of train's noes are attributes that neither term has. Validation also teaches those of both.
classifier: {sides: true, clip: false, cost: 3, validation_weight: 40}
