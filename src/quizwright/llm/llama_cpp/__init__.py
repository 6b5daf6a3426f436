"""A user's own GGUF file, on llama.cpp."""
