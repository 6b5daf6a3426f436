"""The writer that reads a passage, and the reader that answers its questions blind."""
