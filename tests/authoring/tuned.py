"""A stand-in for the tuned model's process, which knows a few facts about cells."""

import re
from dataclasses import dataclass, field

from quizwright.llm import Models, Outcome, Writer
from quizwright.llm.embeddings import WordEmbedder

QUESTIONS = {
    "Mitochondrion": "Which organelle releases energy from food?",
    "Ribosome": "Which structure builds proteins from amino acids?",
    "Lysosome": "Which sac of enzymes digests worn-out parts?",
    "Vacuole": "Which compartment stores water in a plant cell?",
}
WHY = "Why do cells shrink in salt water?", "Water leaves through the membrane"
YES, NO = (-0.001, -9.0), (-9.0, -0.001)


class Kept(dict):
    put = dict.__setitem__


@dataclass
class Model:
    """Tests change what it writes. What it takes to be right stays in `truth`."""

    questions: dict = field(default_factory=lambda: dict(QUESTIONS))
    second_questions: dict = field(default_factory=dict)
    wrong: str = "Centriole | Chloroplast | Nucleolus"
    truth: dict = field(
        default_factory=lambda: {q: {a} for a, q in [*QUESTIONS.items(), WHY[::-1]]}
    )
    contrast: tuple = ("", "")
    """What follows the opening words of a question on a difference, and of its answer."""
    broken: str = ""
    """A prompt that ends so gets no outcome."""
    vague: tuple = ()
    also_known: tuple = ()
    """Answers that it accepts only when it is shown no source."""
    weighed: list = field(default_factory=list)
    probes: list = field(default_factory=list)

    def models(self, cache=None):
        cache = Kept() if cache is None else cache
        writer = Writer("tuned", "t", 16, 1, None, cache, tuned=self, odds=self._with_no_source)
        return Models(WordEmbedder(), writer)

    def __call__(self, probes, count):
        self.probes += probes
        return [self._outcome(probe) for probe in probes]

    def _with_no_source(self, task, texts, replies, count):
        self.weighed += texts
        pairs = (re.fullmatch(r"Question: (.*)\nAnswer: (.*)", text).groups() for text in texts)
        return [YES if a in {*self.truth.get(q, ()), *self.also_known} else NO for q, a in pairs]

    def _outcome(self, probe):
        if self.broken and probe.prompt.endswith(self.broken):
            return Outcome("", ())
        asked = re.match(r"Question: (.*)\n", probe.prompt)
        right = self.truth.get(asked[1], set()) if asked else set()
        if gap := re.match(r"Question: What fills the blank\? The _+ (.*)\.\n", probe.prompt):
            right = {term for term, question in QUESTIONS.items() if gap[1] in question}
            right |= {term.lower() for term in right}
        if probe.endings:
            return Outcome("", self._odds(probe, right))
        return Outcome(self._line(probe, right), (-0.3,))

    def _line(self, probe, right):
        prompt, known = probe.prompt, [term for term in QUESTIONS if term in probe.passage]
        if prompt == "Ideas:":
            return " | ".join([*known, *["salt water"] * ("salt" in probe.passage)]) or "none"
        if term := re.fullmatch(r"Term: (.*)\nQuestion:", prompt):
            return (self.second_questions if probe.seed else self.questions).get(term[1], "")
        key = "".join(re.findall(r"Answer: (.*)\n", prompt))
        lines = {
            "Reason:": WHY[0],
            "Contrast: What is the difference between": self.contrast[0],
            "Answer: A ribosome": self.contrast[1],
            "Answer:": min(right, default="Nothing"),
            "Wrong:": "Flagellum | Cytoplasm | Peroxisome" if probe.seed else self.wrong,
            "Statement:": f"The {key.lower()} {' '.join(QUESTIONS.get(key, '').split()[2:])[:-1]}.",
        }
        last = prompt.rpartition("\n")[2]
        return lines.get(last, f"{last.removeprefix('Why not ')[:-1]} has another job.")

    def _odds(self, probe, right):
        prompt = probe.prompt
        if prompt == "Question:":
            return tuple(-1 if one.startswith(" What is a ") else -9 for one in probe.endings)
        if prompt.endswith("Answer:"):
            return (-0.1 if probe.endings[0].strip() in right else -12,)
        if prompt.endswith("Letter:"):
            listed = re.findall(r"^[A-Z]\. (.*)", prompt, re.M)
            return (*(-0.1 if one in right else -9 for one in listed), -6)
        if claim := re.match(r"Claim: The (\w+) (.*)\.\n", prompt):
            return YES if claim[2] in QUESTIONS.get(claim[1].title(), "") else NO
        if prompt.endswith("Sound?") and any(question in prompt for question in self.vague):
            return NO
        if proposed := re.search(r"Proposed: (.*)\n", prompt):
            return YES if proposed[1] in right else NO
        return YES
