"""What users say that the dictionary misses. `finding.py` calls the steps in order."""
