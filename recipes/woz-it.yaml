# WOZ 2.0 in Italian. `dstdict data fetch woz` puts these files in the data folder.
ontology: ontologies/ontology_woz_it.json
corpus:
  train: woz/woz_train_it.json.xz
  dev: woz/woz_validate_it.json.xz
  test: woz/woz_test_it.json.xz
