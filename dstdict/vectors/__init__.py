"""Word vectors: the space, its files, encoders, neighbour search and counter-fitting."""
