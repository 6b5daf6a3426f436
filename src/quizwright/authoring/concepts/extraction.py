"""From passages to chapters, units and concepts, each with what the material says of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from uuid import UUID

from quizwright.authoring.citing import evidence_of
from quizwright.authoring.concepts.links import find_links
from quizwright.authoring.concepts.names import Names, id_of, key_of, lasting_id
from quizwright.authoring.concepts.sections import Section, sections_of
from quizwright.authoring.concepts.terms import defined_by, is_name, marked_in
from quizwright.authoring.statements import Statement, statements_of
from quizwright.authoring.subject_matter import is_usable
from quizwright.domain.concepts import Claim, Outline, Place
from quizwright.domain.material import Excerpt

_MOST_DEFINITIONS = 3
"""What one source seems to define more often is a caption of the author's, like `Pitfall`."""


@dataclass(frozen=True)
class _Line:
    passage: UUID
    excerpt: Excerpt
    section: Section
    statement: Statement
    term: str
    defines: bool


def extract_outline(material: Mapping[UUID, Excerpt]) -> Outline:
    """It uses no model, so the same material always gives the same outline."""
    lines = list(_lines(material))
    captions = Counter(
        (one.excerpt.source, key_of(one.term))
        for one in lines
        if one.statement.form == "entry" and one.defines
    )
    terms = {
        one.term: id_of(one.term)
        for one in lines
        if one.term and captions[one.excerpt.source, key_of(one.term)] <= _MOST_DEFINITIONS
    }
    names = Names(terms.items())
    wholes = dict(_wholes(lines))
    taught = _where_taught(lines, names, wholes)
    places: dict[tuple[UUID, UUID], Place] = {}
    claims: dict[UUID, Claim] = {}
    here: dict[UUID, set[UUID]] = defaultdict(set)
    for line in lines:
        *_, whole = around = wholes[line.passage]
        concept = terms.get(line.term)
        if line.section.looks_back and not (concept and line.defines):
            continue
        if line.section.looks_back and concept:
            *_, whole = around = taught.get((around[0].concept, concept), around[:1])
        for place in around:
            places.setdefault((place.concept, place.passage), place)
        if concept:
            here[whole.concept].add(concept)
            place = Place(concept, line.term, "concept", whole.concept, line.passage)
            places.setdefault((concept, line.passage), place)
        else:
            # A sentence that opens with one of its unit's terms, or stands under it, is about it.
            opening = (" ".join(line.statement.text.split()[:5]), *line.statement.leads[::-1])
            about = (c for text in opening for c in names.used_in(text))
            concept = next((c for c in about if c in here[whole.concept]), whole.concept)
        claim = _claim(line, concept, defines=line.defines and line.term in terms)
        claims.setdefault(claim.id, claim)
    found = Outline(tuple(places.values()), tuple(claims.values()))
    under = {_claim_id(one): one.statement.leads for one in lines if one.statement.form == "entry"}
    return Outline(found.places, found.claims, find_links(found, under))


def _lines(material: Mapping[UUID, Excerpt]) -> Iterator[_Line]:
    seen = set()
    for key, section in sections_of(material).items():
        excerpt = material[key]
        for one in statements_of(excerpt.passage):
            repeat = (excerpt.source, one.text, one.leads)
            if repeat in seen or not is_usable(one, excerpt.passage):
                continue
            seen.add(repeat)
            if (term := defined_by(one, section.unit)) or not one.is_bare_name:
                yield _Line(key, excerpt, section, one, term or marked_in(one), bool(term))


def _wholes(lines: list[_Line]) -> Iterator[tuple[UUID, tuple[Place, ...]]]:
    """For each passage its chapter, then its unit. Two sources share a unit that they both name."""
    chapters_with: dict[tuple[str, UUID], str] = {}
    for passage, line in {line.passage: line for line in lines}.items():
        title, unit = line.section.chapter, line.section.unit
        chapter = Place(id_of(title), title, "chapter", None, passage)
        if not unit or id_of(unit) == chapter.concept:
            yield passage, (chapter,)
            continue
        first = chapters_with.setdefault((line.excerpt.source, id_of(unit)), title)
        own = id_of(unit) if first == title and is_name(unit) else id_of(unit, within=title)
        name = unit if first == title else f"{unit} ({title})"
        yield passage, (chapter, Place(own, name, "unit", chapter.concept, passage))


def _where_taught(
    lines: list[_Line], names: Names, wholes: dict[UUID, tuple[Place, ...]]
) -> dict[tuple[UUID, UUID], tuple[Place, ...]]:
    """By chapter and term: the unit with the term in its title, or else that uses it most."""
    uses: dict[tuple[UUID, UUID], Counter[UUID]] = defaultdict(Counter)
    units: dict[UUID, tuple[Place, ...]] = {}
    for line in (line for line in lines if not line.section.looks_back):
        around = wholes[line.passage]
        units.setdefault(around[-1].concept, around)
        for concept in names.used_in(line.statement.text) + 2 * names.used_in(line.section.unit):
            uses[around[0].concept, concept][around[-1].concept] += 1
    return {key: units[counts.most_common(1)[0][0]] for key, counts in uses.items()}


def _claim_id(line: _Line) -> UUID:
    return lasting_id(line.excerpt.source, *line.statement.leads[-1:], line.statement.quote)


def _claim(line: _Line, concept: UUID, *, defines: bool) -> Claim:
    statement = line.statement
    text = statement.as_written
    if statement.form == "follow_on":
        text = f"{statement.leads[-1].rstrip('.')}. {text}"
    meaning = statement.definition.meaning if defines and statement.definition else ""
    if meaning and statement.form == "row":
        text = f"{line.term}: {meaning}."
    evidence = evidence_of(line.excerpt, statement)[0]
    marks = statement.formulas, bool(statement.foreign)
    return Claim(_claim_id(line), concept, line.passage, text, evidence, meaning, *marks)
