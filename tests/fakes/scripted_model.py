"""A chat model for the fake server that asks about definitions, going by each prompt's text alone.

Set `openai_server.reply = scripted_reply`. It knows only lines like "X is Y" and "X - Y".
"""

import json
import re

WRONG = ("Quartz", "Tundra", "Monsoon", "Glacier", "Aquifer")
_DEFINITION = re.compile(
    r"^[- ]*(?:An? |The )?([\w ]{2,30}?) (?:is|-|produces) ([^.\n]{12,})", re.M
)


def step_of(text):
    """Which of the writer's prompts this is: draft, answer, options, review, claim or other."""
    fields = json.loads(text) if text.startswith("{") else {}
    marks = {"angles": "draft", "options": "options", "key": "review", "claim": "claim"}
    marks["question"] = "answer"
    return next((step for mark, step in marks.items() if mark in fields), "other")


def scripted_reply(text):
    if (step := step_of(text)) == "other":
        return "OK"
    return json.dumps(_STEPS[step](**json.loads(text)))


def _definitions(text):
    return _DEFINITION.findall(text.replace(". ", ".\n").replace(": ", "\n"))


def _draft(text, angles, ideas, asked=(), **_):
    done = {one["answer"] for one in asked}
    drafts = [
        {
            "idea": term,
            "angle": "term",
            "question": f"What is the name for {meaning}?",
            "answer": term.capitalize(),
            "statement": f"{term.capitalize()} is {meaning}.",
            "wrong": [{"option": one, "why": f"{one} is something else."} for one in WRONG],
        }
        for term, meaning in _definitions(text)
        if term.capitalize() not in done and "term" in angles
    ]
    return {"drafts": drafts[:ideas]}


def _answer(source, question, **_):
    terms = (term for term, meaning in _definitions(source) if meaning in question)
    return {"answer": next(terms, "")}


def _options(source, question, options, **_):
    own = _answer(source, question)["answer"].casefold()
    return {k: "right" if one.casefold() == own else "wrong" for k, one in options.items()}


def _review(reached, key, **_):
    return {"same": reached.casefold() == key.casefold(), "fault": "", "approve": True}


def _claim(source, claim):
    about = [term for term, meaning in _definitions(source) if meaning in claim]
    if not about:
        return {"verdict": "unsettled"}
    return {"verdict": "supported" if about[0].casefold() in claim.casefold() else "contradicted"}


_STEPS = {
    "draft": _draft,
    "answer": _answer,
    "options": _options,
    "review": _review,
    "claim": _claim,
}
