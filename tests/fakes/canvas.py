"""Canvas's OAuth and content migrations on loopback, with a file store on a second port.

It follows doc/api/{oauth,oauth_endpoints,file_uploads,throttling}.md and, in the source,
ContentMigrationsController, ContentMigration, FilesController and Importers::QuizImporter.
"""

import re
import secrets
from threading import Thread
from urllib.parse import urlencode
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from flask import Flask, abort, make_response, redirect, request
from werkzeug.serving import WSGIRequestHandler, make_server

TOKEN, CLIENT_ID, SECRET, ME = "7~personal-token", "1007", "developer-key-secret", 42
MIGRATIONS = "/api/v1/courses/7/content_migrations"


class _Quiet(WSGIRequestHandler):
    def log(self, *arguments):
        pass


class Canvas:
    def __init__(self):
        self.tokens = {TOKEN: None}
        """The scopes of each. None allows everything."""
        self.codes, self.grants, self.uploads, self.quizzes = {}, {}, {}, {}
        self.migrations, self.issues, self.replies, self.calls = [], [], [], []
        self.redirects, self.fails, self.quota = True, False, 10**6
        site, store = Flask("canvas"), Flask("files")
        site.before_request(self._admit)
        site.get("/login/oauth2/auth")(self._consent)
        site.route("/login/oauth2/token", methods=["POST", "DELETE"])(self._token)
        site.get("/api/v1/users/self", endpoint="me")(lambda: {"id": ME})
        site.get("/api/v1/courses/7", endpoint="course")(lambda: {"name": "Geology <101>"})
        site.get(MIGRATIONS, endpoint="list")(lambda: self.migrations[::-1])
        site.post(MIGRATIONS)(self._create)
        site.put(f"{MIGRATIONS}/<int:number>")(self._prepare)
        site.get(f"{MIGRATIONS}/<int:number>")(self._show)
        site.get(f"{MIGRATIONS}/<int:number>/migration_issues")(self._issues)
        site.get("/api/v1/files/<int:number>/create_success")(self._confirm)
        store.post("/")(self._store)
        self.sign_in_elsewhere = False
        store.get("/sign-in")(
            lambda: redirect(f"{self.url}/login/oauth2/auth?signed_in&{urlencode(request.args)}")
        )
        self.servers = [make_server("127.0.0.1", 0, a, True, 1, _Quiet) for a in (site, store)]
        self.url, self.store_url = (f"http://127.0.0.1:{one.port}" for one in self.servers)
        self.address = f"{self.url}/courses/7"

    def _admit(self):
        self.calls.append((request.method, request.path))
        if self.replies:
            return self.replies.pop(0)
        token = request.authorization and request.authorization.token
        open_to_all = request.path.endswith("create_success") and not token
        if open_to_all or (request.path.startswith("/login") and request.method != "DELETE"):
            return None
        if token not in self.tokens:
            return (
                {"errors": [{"message": f"Invalid {token}"}]},
                401,
                {"WWW-Authenticate": "Bearer"},
            )
        patterns = (
            re.sub(r"/:\w+", "/[^/]+", s).replace("|", " ") for s in self.tokens[token] or ()
        )
        in_scope = any(re.fullmatch(p, f"url:{request.method} {request.path}") for p in patterns)
        if self.tokens[token] and not in_scope and request.path != "/login/oauth2/token":
            return {"errors": [{"message": "Insufficient scopes on access token."}]}, 401
        return None

    def _consent(self):
        if self.sign_in_elsewhere and "signed_in" not in request.args:
            return redirect(f"{self.store_url}/sign-in?{request.query_string.decode()}")
        asked = request.args
        assert (asked["client_id"], asked["response_type"]) == (CLIENT_ID, "code")
        self.codes[code := secrets.token_hex()] = (asked["redirect_uri"], asked["scope"].split())
        return redirect(
            f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
        )

    def _token(self):
        if request.method == "DELETE":
            del self.tokens[request.authorization.token]
            self.grants.clear()
            return {}
        form, reply = request.form, {"user": {"id": ME}, "expires_in": 3600}
        if form["grant_type"] == "authorization_code":
            grant = self.codes.pop(form["code"], None)
            self.grants[reply.setdefault("refresh_token", secrets.token_hex())] = grant
        else:
            grant = self.grants.get(form["refresh_token"])
        if not grant or (form["client_secret"], form["redirect_uri"]) != (SECRET, grant[0]):
            return {"error": "invalid_grant"}, 400
        self.tokens[token := secrets.token_hex()] = grant[1]
        return reply | {"access_token": token}

    def add_migration(self, user_id=ME, migration_type="qti_converter"):
        new = {"id": len(self.migrations) + 1, "user_id": user_id, "migration_type": migration_type}
        self.migrations.append(new | {"workflow_state": "pre_processing"})
        return new["id"]

    def _create(self):
        return self._prepare(self.add_migration(ME, request.form["migration_type"]))

    def _prepare(self, number):
        migration, form = self.migrations[number - 1], request.form
        if int(form["pre_attachment[size]"]) > self.quota:
            migration["workflow_state"] = "failed"
            return migration | {"pre_attachment": {"message": "file size exceeds quota"}}
        signed = {"key": str(number), "signature": secrets.token_hex()}
        self.uploads[number] = {"signed": signed, "form": form}
        return migration | {
            "pre_attachment": {"upload_url": self.store_url, "upload_params": signed}
        }

    def _store(self):
        parts = re.findall(rb'; name="(\w+)"', request.get_data())
        upload = self.uploads[number := int(request.form["key"])]
        if (
            request.authorization
            or parts[-1] != b"file"
            or request.form.to_dict() != upload["signed"]
        ):
            abort(403)
        with ZipFile(request.files["file"].stream) as package:
            upload["xml"] = [package.read(n) for n in package.namelist() if n.endswith(".xml")]
        if self.redirects:
            return redirect(f"{self.url}/api/v1/files/{number}/create_success?uuid=u", 303)
        return self._confirm(number), 201, {"Location": f"{self.url}/api/v1/files/{number}"}

    def _confirm(self, number):
        attachment = {"display_name": self.uploads[number]["form"]["pre_attachment[name]"]}
        self.migrations[number - 1].update(workflow_state="queued", attachment=attachment)
        return attachment

    def _show(self, number):
        """A migration moves on a step each time it is asked, unless an earlier one is stuck."""
        migration, states = (
            self.migrations[number - 1],
            [m["workflow_state"] for m in self.migrations],
        )
        if states[number - 1] == "queued" and "pre_processing" not in states[: number - 1]:
            migration["workflow_state"] = "running"
        elif states[number - 1] == "running":
            migration["workflow_state"] = "failed" if self.fails else self._import(number)
        return migration

    def _import(self, number):
        upload = self.uploads[number]
        _, questions, settings = map(ElementTree.fromstring, upload["xml"])
        ident = settings.get("identifier")
        if ident in self.quizzes and not upload["form"].get("settings[overwrite_quizzes]"):
            ident = f"{number}_{ident}"
        published = settings.findtext("{*}available") == "true"
        quiz = self.quizzes.setdefault(ident, {"published": published, "questions": {}})
        for item in questions.findall(".//{*}item"):
            quiz["questions"][item.get("ident")] = item.findtext(".//{*}mattext")
        return "completed"

    def _issues(self, number):
        page = request.args.get("page", 1, type=int)
        reply = make_response(self.issues[page - 1 : page])
        if self.issues[page:]:
            reply.headers["Link"] = f'<{request.base_url}?page={page + 1}>; rel="next"'
        return reply


@pytest.fixture
def canvas():
    fake = Canvas()
    for server in fake.servers:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield fake
    for server in fake.servers:
        server.shutdown()
