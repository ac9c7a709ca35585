"""Running exported models with ONNX Runtime and `tokenizers` alone."""
