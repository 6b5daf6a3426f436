"""A student's own map."""

from uuid import UUID

from flask import render_template, request
from flask.typing import ResponseReturnValue

from quizwright.plugin.access import course_blueprint
from quizwright.plugin.current import actor, site
from quizwright.plugin.tutor.viewing import view_of, wants_only_the_panel
from quizwright.services.tutor import maps

blueprint = course_blueprint("mastery", "/map", "enter")


@blueprint.get("/")
def index() -> ResponseReturnValue:
    found = maps.student_map(site(), actor(), request.args.get("concept", type=UUID))
    page = "_student_panel" if wants_only_the_panel() else "mastery"
    return render_template(f"tutor/{page}.html", found=found, view=view_of(found.graph))
