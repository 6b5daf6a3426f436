"""Failures that a user can act on. Each message is one plain line, shown as it is."""


class QuizwrightError(Exception):
    """The base of every expected failure."""


class InvalidSetting(QuizwrightError):
    """A flag, variable or configuration file holds a value that cannot be used."""


class UnreadableFile(QuizwrightError):
    """A file is missing, empty, encrypted, corrupt, too large or of an unsupported type."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name = name
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


class InvalidBank(QuizwrightError):
    """A bank file does not follow the format."""


class InvalidItem(QuizwrightError):
    """An item breaks a rule of its kind."""


class ModelError(QuizwrightError):
    """A model cannot be used until someone changes something, such as a key or a name."""


class BudgetSpent(ModelError):
    """The call could pass a course's or a student's monthly limit, so it was not made."""


class ModelUnavailable(ModelError):
    """A model cannot be reached now. The same call may work later."""


class IndexUnavailable(QuizwrightError):
    """The search index cannot be reached now. The same call may work later."""


class DiskFull(QuizwrightError):
    """Nothing more can be stored until the operator frees some space."""

    def __init__(self, what: str) -> None:
        super().__init__(what)
        self.what = what

    def __str__(self) -> str:
        return f"The disk that holds {self.what} is full. The operator must free some space."
