r"""Saves LaTeX that a model wrote into JSON with single backslashes.

`\alpha` is then no JSON at all. `\frac` and `\times` are, but decode to a form feed and a tab.
"""

import re

_ESCAPE = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\')
_LETTERS = {"\b": "b", "\f": "f", "\r": "r", "\t": "t", "\n": "n"}
_ANYWHERE = re.compile(
    r"[\b\f\r](?=[a-z])|\t(?=(?:imes|heta|au|ilde|riangle)(?![a-z])|(?:ext[a-z]*|frac)\{)|"
    r"\n(?=(?:abla|eq|otin)(?![a-z]))"
)
_FORMULA = re.compile(r"\$(?! )[^$]*[^$\s]\$(?!\d)")
_IN_A_FORMULA = re.compile(r"\t(?=[a-z])|\n(?=(?:u|e|eg|i|ot|mid|[lg]eq|exists|ewline)(?![a-z]))")


def with_escapes_mended(text: str) -> str:
    """Before decoding: a backslash that begins no escape stands for itself."""
    return _ESCAPE.sub(lambda found: found[1] or "\\\\", text)


def with_latex_restored(text: str) -> str:
    """After decoding. Tabs and line breaks that begin no command stay, as code needs them."""
    text = _ANYWHERE.sub(_as_written, text.replace("\r\n", "\n"))
    return _FORMULA.sub(lambda formula: _IN_A_FORMULA.sub(_as_written, formula[0]), text)


def _as_written(control: re.Match[str]) -> str:
    return "\\" + _LETTERS[control[0]]
