"""Sources that are not in English, for which there is no tagger."""
