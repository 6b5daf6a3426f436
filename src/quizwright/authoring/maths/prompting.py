"""This package's prompts, and the labelled lines in which models reply to them."""

import hashlib
import re
from functools import cache

from quizwright.authoring.maths.scenes import data_file
from quizwright.llm import Failure, Task

_NAMES = ("retell", "story", "lesson", "question", "recover")


@cache
def task(name: str) -> Task:
    prompt = data_file(f"prompts/{name}.toml")
    examples = tuple((example["input"], example["output"]) for example in prompt["examples"])
    return Task(prompt["instructions"], examples, prompt["max_tokens"])


@cache
def prompt_version() -> str:
    joined = "".join(task(name).fingerprint for name in _NAMES)
    return hashlib.sha256(joined.encode()).hexdigest()[:8]


def labelled(reply: str | Failure) -> dict[str, str]:
    """`Unit: cm` as {"unit": "cm"}. Of two lines with one label, the first counts."""
    text = reply if isinstance(reply, str) else ""
    lines = re.findall(r"^[ *]*(\w+)\**:\** *(.*)$", text[:8000], re.MULTILINE)
    return {label.lower(): value.strip() for label, value in reversed(lines)}
