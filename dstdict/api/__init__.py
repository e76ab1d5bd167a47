"""What the commands do, as functions. `dstdict` itself exports the public ones."""
