"""The marker as the web tool and `quizwright mark` use it."""
