"""Wording with choices in it, to finished English."""

import re
from collections.abc import Mapping
from random import Random

from quizwright.algebra.tree import Values

_CHOICE = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
WORD = re.compile(r"(?<![\w}^\\])\{([a-z]+\d?)(?::([^{}]*))?\}")
"""`{things}`, or a verb phrase with its amount, as in `{loses:5 pens}`. LaTeX's braces are not."""
_UNITS = "hour minute second day week month year litre metre centimetre gram time guest friend row"
_PLURALS = {f"{unit}s": unit for unit in _UNITS.split()}
_TAKES_AN = re.compile(
    r"\b([Aa]) (?=(?![Uu]n[ia]|[Uu]s|[Ee]u|one)[aeiouAEIOU][a-z]|[AEIO][A-Z]{4}|hour)"
)
_SAME_MEANING = (
    (r"(?<=[.?] )(?:What is|Find) ((?:the|its|his|her) (?:[^.?]|\.\d)*)[.?](?= |$)",
     (r"What is \1?", r"Find \1.", r"Work out \1.", r"Calculate \1.")),
    (r"\b(?:in all|altogether|in total)(?=[.?,])", ("in all", "altogether", "in total")),
)  # fmt: skip


def worded(text: str, words: Mapping[str, str], random: Random) -> str:
    """Makes each `[this|that]` choice, and fills each `{word}`."""

    def fill(match: re.Match[str]) -> str:
        if match[1] not in words:
            return match[0]
        return words[match[1]] if match[2] is None else words[match[1]].replace("#", match[2])

    for _ in range(5):  # Choices and words nest, but never deeper than this.
        before = text
        text = _CHOICE.sub(lambda match: random.choice(match[1].split("|")), WORD.sub(fill, text))
        if text == before:
            break
    return text


def polished(text: str, values: Values, singulars: Mapping[str, str]) -> str:
    """Capitals, `an`, and the singular after a number that is 1."""
    known = {**_PLURALS, **singulars}
    nouns = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    for name in (name for name, value in values.items() if value == 1):
        pattern = rf"(?<!/)(<{name}> (?:(?!of |and |than |in |to )[\w-]+ ){{0,2}}?)({nouns})\b"
        text = re.sub(pattern, lambda match: match[1] + known[match[2]], text)
    text = _TAKES_AN.sub(r"\1n ", " ".join(text.split()))
    return re.sub(r"(^|[.?!] )([a-z])(?=[a-z -])", lambda m: m[1] + m[2].upper(), text)


def reworded(text: str, random: Random) -> str:
    for pattern, forms in _SAME_MEANING:
        text = re.sub(pattern, random.choice(forms), text)
    return text


def plural(noun: str) -> str:
    if re.search("(s|x|z|ch|sh)$", noun):
        return f"{noun}es"
    return re.sub("(?<=[^aeiou])y$", "ie", noun) + "s"


def singular(noun: str) -> str:
    if re.search("(ss|us|is|ics|series|species|news|lens)$", noun):
        return noun
    if re.search("(cook|mov|brown|smooth|zomb|hood|\\b[pt])ies$", noun):
        return noun[:-1]
    for ending, was in (("ies", "y"), ("(?<=[lar])ves", "f"), ("(?<=kni)ves", "fe")):
        if re.search(f"{ending}$", noun):
            return re.sub(f"{ending}$", was, noun)
    return re.sub("(?<=ss|ch|sh|to|no|ro)es$|(?<=x)es$|s$", "", noun)


def bare_verb(phrase: str) -> str:
    """`gives away #` as it follows `does`."""
    verb, _, rest = phrase.partition(" ")
    bare = {"is": "be", "has": "have", "does": "do", "shelves": "shelve"}.get(verb)
    return f"{bare or re.sub('(?<=ss|ch|sh)es$|s$', '', verb)} {rest}".strip()


def gerund(phrase: str) -> str:
    verb, _, rest = bare_verb(phrase).partition(" ")
    stem = verb + verb[-1] if verb in ("put", "get", "win", "cut", "ship") else verb.rstrip("e")
    return f"{stem}ing {rest}".strip()
