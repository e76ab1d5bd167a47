# A full attribute model, from only what `dstdict data fetch` offers. This downloads and trains:
#   dstdict attributes train recipes/attributes-fetched.yaml --fetch --data data -o model
train: attributes/semeval/train.txt
validation: attributes/semeval/validation.txt
test: attributes/semeval/test_truth.txt  # only `ablate` reads it

features: [similarity, sme, wordnet, edges, ancestors, words]
vectors: sentence-transformers/all-MiniLM-L6-v2
conceptnet: attributes/conceptnet-assertions-5.7.0.csv.gz

classifier: {sides: true, clip: false, cost: 3, validation_weight: 40}
