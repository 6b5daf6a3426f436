"""Items that rules can write with no model, because they are right by construction."""

from quizwright.authoring.rules.numbers import numeric_items

definition_items = matching_items = None
