# Our best on the paper's terms: it learns from the training triples alone. Paths are in the data
# folder, and `data fetch` offers only the triples.
train: attributes/semeval/train.txt
validation: attributes/semeval/validation.txt
test: attributes/semeval/test_truth.txt  # only `ablate` reads it

features: [similarity, sme, wikipedia, wordnet, ngrams, edges, ancestors, words]
vectors: sentence-transformers/all-MiniLM-L6-v2
conceptnet: attributes/conceptnet_edges.tsv.xz
wikipedia: attributes/wikipedia_summaries.jsonl.xz
ngrams: [attributes/unigram_counts.txt.xz, attributes/bigram_counts.txt.xz]
pair_counts: attributes/books_pair_counts.tsv.xz  # this task's pairs, and no others

classifier: {sides: true, clip: false, cost: 3, implied_weight: 7}
