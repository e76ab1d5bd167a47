# WOZ 2.0 in German. `dstdict data fetch woz` puts these files in the data folder.
ontology: ontologies/ontology_woz_de.json
corpus:
  train: woz/woz_train_de.json.xz
  dev: woz/woz_validate_de.json.xz
  test: woz/woz_test_de.json.xz
