"""The Flask application."""

from typing import Any

from flask import Flask, request

from quizwright.plugin import access, errors, headers, hosts, links, probes, request_log, templating
from quizwright.plugin.blueprints import register_blueprints
from quizwright.plugin.rate_limits import RateLimits
from quizwright.services.site import Site

MEGABYTE = 1024 * 1024


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Flask would log the path, and some paths hold a secret."""
        self.logger.error(
            "Exception in %s [%s]", request.endpoint, request.method, exc_info=exc_info
        )


def create_app(site: Site) -> Flask:
    app = bare_app(site)
    register_blueprints(app)
    probes.install(app, site)
    return app


def bare_app(site: Site) -> Flask:
    """Guards, headers, errors and templates, with no page yet."""
    app = _App("quizwright.plugin")
    app.extensions["site"] = site
    app.config.update(
        # The extra megabyte is for the rest of the form.
        MAX_CONTENT_LENGTH=(site.settings.max_upload_mb + 1) * MEGABYTE,
        MAX_FORM_MEMORY_SIZE=4 * MEGABYTE,
        MAX_FORM_PARTS=10_000,  # A quiz's form has a field or more for each of its items.
    )
    app.url_map.converters["course"] = links.CourseConverter
    app.url_value_preprocessor(links.take_course)
    app.url_defaults(links.add_course)
    request_log.install(app)
    hosts.install(app, site.settings)
    app.before_request(RateLimits(site.settings).around(access.admit))
    app.after_request(headers.add_security_headers)
    errors.install(app)
    templating.install(app)
    return app
