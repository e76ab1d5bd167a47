"""ConceptNet, Wikipedia, WordNet and n-gram counts, each streamed into a cached index."""
