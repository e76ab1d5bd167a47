"""Reading and writing files within limits, with the cache, locks and downloads."""
