"""The languages that sources are told apart by, under their ISO 639-1 codes."""

from collections.abc import Iterable

LANGUAGES = dict(
    entry.split(":")
    for entry in """af:Afrikaans am:Amharic ar:Arabic bg:Bulgarian bn:Bengali ca:Catalan cs:Czech
    cy:Welsh da:Danish de:German el:Greek en:English es:Spanish et:Estonian eu:Basque fa:Persian
    fi:Finnish fr:French ga:Irish gu:Gujarati he:Hebrew hi:Hindi hr:Croatian hu:Hungarian
    hy:Armenian id:Indonesian is:Icelandic it:Italian ja:Japanese ka:Georgian kk:Kazakh km:Khmer
    kn:Kannada ko:Korean lt:Lithuanian lv:Latvian mk:Macedonian ml:Malayalam mr:Marathi ne:Nepali
    nl:Dutch no:Norwegian pa:Punjabi pl:Polish pt:Portuguese ro:Romanian ru:Russian si:Sinhala
    sk:Slovak sl:Slovenian sq:Albanian sr:Serbian sv:Swedish sw:Swahili ta:Tamil te:Telugu th:Thai
    tl:Tagalog tr:Turkish uk:Ukrainian ur:Urdu vi:Vietnamese zh:Chinese""".split()
)


def is_foreign(language: str | None) -> bool:
    """Whether English rules and models do not apply. A text too short to tell counts as English."""
    return language not in (None, "en")


def is_mostly_foreign(lengths: Iterable[tuple[str | None, int]]) -> bool:
    """Whether over half is not in English, given each text's language and length."""
    return sum(length if is_foreign(language) else -length for language, length in lengths) > 0
