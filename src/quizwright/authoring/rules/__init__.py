"""Items that rules can write with no model, because they are right by construction."""

from quizwright.authoring.rules.matching import matching_items
from quizwright.authoring.rules.numbers import numeric_items
from quizwright.authoring.rules.writing import definition_items

__all__ = ["definition_items", "matching_items", "numeric_items"]
