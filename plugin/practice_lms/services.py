"""What the tool calls behind the scenes: keys, tokens, scores and the roster."""

import secrets

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from quizwright.lti_config import claims
from quizwright.lti_config.keys import key_set
from quizwright.plugin.practice_lms.school import school

blueprint = Blueprint("services", __name__)
_PAGE_SIZE = 2
"""Fewer than the course has people, so that the tool must follow a link for the rest."""


@blueprint.get("/jwks")
def jwks() -> ResponseReturnValue:
    return key_set([school().key])


@blueprint.post("/token")
def token() -> ResponseReturnValue:
    school().verify(request.form["client_assertion"], school().platform.token_url)
    school().tokens[secret := secrets.token_urlsafe()] = request.form["scope"].split()
    return {"access_token": secret, "token_type": "Bearer", "expires_in": 3600}


@blueprint.post("/columns/<link_id>/scores")
def score(link_id: str) -> ResponseReturnValue:
    _require(claims.SCORE_SCOPE)
    link, sent = school().links.get(link_id) or abort(404), request.get_json()
    if sent["userId"] not in school().people:
        return {"error": "This person is not in the course"}, 422
    if sent["timestamp"] <= link.scores.get(sent["userId"], {}).get("timestamp", ""):
        abort(409)
    link.scores[sent["userId"]] = sent
    return "", 204


@blueprint.get("/columns/<link_id>/results")
def results(link_id: str) -> ResponseReturnValue:
    _require(claims.RESULT_SCOPE)
    link = school().links.get(link_id) or abort(404)
    return [
        {"userId": name, "resultScore": sent["scoreGiven"], "resultMaximum": sent["scoreMaximum"]}
        for name, sent in link.scores.items()
        if request.args.get("user_id", name) == name and "scoreGiven" in sent
    ]


@blueprint.get("/members")
def members() -> ResponseReturnValue:
    _require(claims.ROSTER_SCOPE)
    start, people = request.args.get("start", 0, int), list(school().people.items())
    page = [
        {"user_id": person_id, "name": person.name, "roles": person.roles}
        for person_id, person in people[start : start + _PAGE_SIZE]
    ]
    following = {"Link": f"<{school().url}/members?start={start + _PAGE_SIZE}>; rel=next"}
    return {"members": page}, following if start + _PAGE_SIZE < len(people) else {}


def _require(scope: str) -> None:
    secret = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if scope not in school().tokens.get(secret, ()):
        abort(401)
