# DSTC2, from github.com/matthen/dstc. The corpus may be a folder, an archive, or a list of them:
# [dstc2/dstc2_traindev.tar.gz, dstc2/dstc2_test.tar.gz].
ontology: ontologies/ontology_dstc2.json
corpus:
  path: dstc2/dstc2.tar.xz
  format: dstc2
tracker:
  lexical: true  # the recogniser's usual mishearings can only be learned from the labels
