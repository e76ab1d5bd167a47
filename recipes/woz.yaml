# WOZ 2.0 in English. `dstdict data fetch woz` puts these files in the data folder.
ontology: ontologies/ontology_woz_en.json
corpus:
  train: woz/woz_train_en.json.xz
  dev: woz/woz_validate_en.json.xz
  test: woz/woz_test_en.json.xz
