"""The concept map, as staff see and edit it."""

from uuid import UUID

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizwright.plugin.access import course_blueprint
from quizwright.plugin.current import actor, site
from quizwright.plugin.inputs import parse
from quizwright.plugin.tutor.schemas import MapEditSchema, TutorOptionsSchema
from quizwright.plugin.tutor.viewing import view_of, wants_only_the_panel
from quizwright.services.tutor import editing, maps

blueprint = course_blueprint("concepts", "/concepts")


@blueprint.get("")
def index() -> ResponseReturnValue:
    show = request.args.get("show", "")
    found = maps.staff_map(
        site(), actor(), with_class=show == "class" and not wants_only_the_panel()
    )
    view = view_of(found.graph)
    questions = view.chosen and maps.questions_on(site(), actor(), view.chosen.id)
    shown = {"found": found, "view": view, "questions": questions, "show": show}
    if wants_only_the_panel():
        return render_template("tutor/_staff_panel.html", **shown)
    edits = editing.list_edits(site(), actor())
    return render_template("tutor/concepts.html", edits=edits, **shown)


@blueprint.post("/edits")
def edit() -> ResponseReturnValue:
    form = request.form.copy()
    if form.get("kind") == "needs":  # A link, seen from its other end.
        form["kind"] = "link"
        form["subject"], form["other"] = form.get("other", ""), form["subject"]
    row = editing.edit_map(site(), actor(), parse(MapEditSchema, form))
    return _back(edited=row.id)


@blueprint.post("/edits/<uuid:edit_id>/undo")
def undo(edit_id: UUID) -> ResponseReturnValue:
    editing.undo_edit(site(), actor(), edit_id)
    return _back()


@blueprint.post("/options")
def options() -> ResponseReturnValue:
    editing.set_options(site(), actor(), **parse(TutorOptionsSchema, request.form))
    return _back(saved=1)


def _back(**told: object) -> ResponseReturnValue:
    kept = {name: request.args.get(name) for name in ("concept", "chapter", "show")}
    return redirect(url_for(".index", **kept, **told), 303)  # type: ignore[arg-type]
