"""The local engine: a published checkpoint at eight bits, on OpenVINO, in a child process."""
