"""`dstdict serve`: tagging and resolving over HTTP, from a dictionary file that may change."""
