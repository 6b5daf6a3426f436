"""Where a page without cookies gets the ticket for its next link."""

from flask import g
from flask.typing import ResponseReturnValue

from quizwright.domain.refusals import Forbidden
from quizwright.plugin.access import course_blueprint
from quizwright.plugin.cookieless import ticketed_root

blueprint = course_blueprint("tickets", "/tickets", "enter")


@blueprint.post("")
def issue() -> ResponseReturnValue:
    if not g.login.kept:
        raise Forbidden("This login is in a cookie, and needs no ticket.")
    return {"root": ticketed_root(g.login)}
