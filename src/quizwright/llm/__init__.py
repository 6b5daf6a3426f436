"""The model seam: writers and embeddings."""

from quizwright.llm.downloads import Announce
from quizwright.llm.embeddings import Embedder
from quizwright.llm.models import Models, open_embedder, open_models, open_writer
from quizwright.llm.seam import Failure, Outcome, Probe, Task
from quizwright.llm.writer import Writer

__all__ = [
    "Announce",
    "Embedder",
    "Failure",
    "Models",
    "Outcome",
    "Probe",
    "Task",
    "Writer",
    "open_embedder",
    "open_models",
    "open_writer",
]
