"""OpenVINO, imported without its converter, whose import reports to Intel."""

import sys

sys.modules["openvino.tools"] = None  # type: ignore[assignment]

import openvino as ov  # noqa: E402
from openvino import opset14 as op  # noqa: E402

__all__ = ["op", "ov"]
