"""What the tutor can say of a try, and what each shows of mastery."""

from typing import Literal

Verdict = Literal["right", "close", "partly", "unsure", "wrong", "unknown"]
"""Right and close end a step. So does unsure, which the student then makes close or wrong.

After the others the student gets more help, and tries again.
"""

CREDITS: dict[Verdict, float | None] = {
    "right": 1,
    "close": 0.8,
    "partly": 0.5,
    "unsure": None,
    "wrong": 0,
    "unknown": 0,
}
