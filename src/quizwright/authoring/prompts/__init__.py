"""The prompts, one TOML file each: instructions, a token limit and worked examples.

A prompt whose reply is JSON gives its shape as `reply`: a table for an object, a list of one shape
for an array, "text", "yes or no", or the allowed words, set apart by " | ".
"""

import hashlib
import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from quizwright.llm import Task


@cache
def task(name: str) -> Task:
    prompt = tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))
    examples = tuple((text_of(one["input"]), text_of(one["output"])) for one in prompt["examples"])
    schema = json.dumps(_schema(prompt["reply"])) if "reply" in prompt else ""
    return Task(prompt["instructions"], examples, prompt["max_tokens"], schema)


def text_of(message: object) -> str:
    """Fields go as JSON, so that no course text can pass for a label."""
    return message if isinstance(message, str) else json.dumps(message, ensure_ascii=False)


@cache
def prompt_version() -> str:
    """Changes whenever any prompt does."""
    names = sorted(file.name for file in files(__name__).iterdir() if file.name.endswith(".toml"))
    joined = "".join(task(name.removesuffix(".toml")).fingerprint for name in names)
    return hashlib.sha256(joined.encode()).hexdigest()[:8]


def object_schema(properties: dict[str, Any]) -> dict[str, Any]:
    """OpenAI's strict mode wants every key required, and no others allowed."""
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _schema(shape: object) -> dict[str, Any]:
    match shape:
        case dict():
            return object_schema({name: _schema(part) for name, part in shape.items()})
        case [entry]:
            return {"type": "array", "items": _schema(entry)}
        case "text":
            return {"type": "string"}
        case "yes or no":
            return {"type": "boolean"}
    return {"type": "string", "enum": str(shape).split(" | ")}
