"""A fault of a multiple-choice item."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Flaw:
    name: str
    message: str
