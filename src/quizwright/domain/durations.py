"""Estimates of time, worded no more exactly than they are known."""


def in_words(seconds: float) -> str:
    if seconds < 55:
        return f"about {max(1, round(seconds / 10)) * 10} seconds"
    if seconds < 90:
        return "about a minute"
    if seconds < 90 * 60:
        return f"about {round(seconds / 60)} minutes"
    return f"about {round(seconds / 3600)} hours"
