"""The concept map, for staff and for students, and the tutor."""

from quizwright.plugin.tutor import concepts, dialogues, hints, mastery

TUTOR_BLUEPRINTS = (concepts.blueprint, hints.blueprint, mastery.blueprint, dialogues.blueprint)
