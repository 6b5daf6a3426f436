"""A correction brings its quote and its working along, or asks for them."""
