"""The recipe and the data of the adapter that ships with the local model."""
