"""What runs an encoder: ONNX Runtime for BERT models on the CPU, and torch for anything else."""
