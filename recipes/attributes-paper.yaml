# The 15 features and the classifier of Speer and Lowry-Duda (2018). Paths are in the data folder.
train: attributes/semeval/train.txt
validation: attributes/semeval/validation.txt
test: attributes/semeval/test_truth.txt  # only `ablate` reads it

features: [similarity, sme, wikipedia, wordnet, ngrams]
vectors: sentence-transformers/all-MiniLM-L6-v2  # retrofitted; the paper has Numberbatch
conceptnet: attributes/conceptnet_edges.tsv.xz
wikipedia: attributes/wikipedia_summaries.jsonl.xz
ngrams: [attributes/unigram_counts.txt.xz, attributes/bigram_counts.txt.xz]
pair_counts: attributes/books_pair_counts.tsv.xz  # this task's pairs, and no others
