# DSTC3. `build` needs only the ontology. For `tune` and `evaluate`, put the challenge's test
# archive, from github.com/matthen/dstc, in the data folder. It is split in the paper's sizes.
ontology: ontologies/ontology_dstc3.json
corpus:
  path: dstc3/dstc3_test.tar.gz
  format: dstc3
  shares: [1600, 439, 225]
tracker:
  lexical: true
