"""Compares engines that can run the local model."""

import quizwright  # noqa: F401 - turns ONNX Runtime's telemetry off, before that is imported.
