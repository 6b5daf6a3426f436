"""A student's Anki deck, its corrections, and their reviews coming back."""

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizwright.domain.refusals import InvalidRequest
from quizwright.plugin.access import course_blueprint
from quizwright.plugin.attachment import attachment
from quizwright.plugin.current import actor, site
from quizwright.services.study.anki import deck_news, download_corrections, download_deck
from quizwright.services.study.anki_reviews import MOST_AT_ONCE, import_reviews

blueprint = course_blueprint("decks", "/anki", "enter")


@blueprint.get("/")
def index() -> ResponseReturnValue:
    return render_template("study/anki.html", news=deck_news(site(), actor()), most=MOST_AT_ONCE)


@blueprint.get("/corrections")
def corrections() -> ResponseReturnValue:
    return render_template("study/corrections.html", news=deck_news(site(), actor()))


@blueprint.post("/deck")
def download() -> ResponseReturnValue:
    if "text" in request.form:
        return attachment(
            download_corrections(site(), actor()), g.login.course.title, "corrections"
        )
    only_new = "new" in request.form
    export = download_deck(site(), actor(), only_new=only_new, deleted="deleted" in request.form)
    return attachment(export, g.login.course.title, "new" if only_new else "deck")


@blueprint.post("/reviews")
def upload() -> ResponseReturnValue:
    if not (file := request.files.get("file")):
        raise InvalidRequest("Choose the file that Anki exported.")
    added, found = import_reviews(site(), actor(), file.filename or "", file.read())
    return redirect(url_for(".index", added=added, found=found), 303)
