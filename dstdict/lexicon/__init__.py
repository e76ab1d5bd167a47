"""What is known about words: frequencies, inflections, WordNet, PPDB and pair files."""
