"""Course files for the fake Canvas, after FilesController and Api::V1::Attachment and Folders."""

from itertools import count

from flask import abort, make_response, redirect, request


class CanvasFiles:
    def __init__(self, canvas):
        self.folders = [{"id": 1, "full_name": "course files"}]
        self.files, self.contents, self.fetched, self._ids = [], {}, [], count(2)
        self.modules, self.items = [], {}
        site, store = (server.app for server in canvas.servers)
        site.get("/api/v1/courses/7/folders", endpoint="folders")(lambda: _page(self.folders))
        site.get("/api/v1/courses/7/files", endpoint="files")(lambda: _page(self.files))
        site.get("/api/v1/courses/7/modules", endpoint="modules")(lambda: _page(self.modules))
        site.get("/api/v1/courses/7/modules/<int:number>/items", endpoint="items")(
            lambda number: _page(self.items[number])
        )
        site.get("/api/v1/files/<int:number>/public_url", endpoint="public")(
            lambda number: {"public_url": f"{canvas.store_url}/signed/{number}"}
        )
        store.get("/signed/<number>", endpoint="hop")(lambda number: redirect(f"/bytes/{number}"))
        store.get("/bytes/<int:number>")(self._send)

    def add_folder(self, path, **more):
        self.folders.append({"id": next(self._ids), "full_name": f"course files/{path}", **more})
        return self.folders[-1]["id"]

    def add_module(self, *items, **more):
        """Each item is a file's id, or the fields of another kind. After Api::V1::ContextModule."""
        entries = ({"type": "File", "content_id": n} if isinstance(n, int) else n for n in items)
        number = next(self._ids)
        self.items[number] = [{"position": n, "published": True} | e for n, e in enumerate(entries)]
        plain = {"published": True, "unlock_at": None, "prerequisite_module_ids": []}
        self.modules.append({"id": number, "position": number} | plain | more)
        return self.modules[-1]

    def put(self, name, text, folder_id=1, **more):
        """As in Canvas, a file that replaces another has a new id."""
        place = {"display_name": name, "folder_id": folder_id}
        self.files = [file for file in self.files if not place.items() <= file.items()]
        self.contents[number := next(self._ids)] = text.encode()
        plain = {"locked": False, "hidden": False, "unlock_at": None, "lock_at": None}
        about = {"id": number, "size": len(text), "modified_at": "2020-01-01T00:00:00Z"}
        self.files.append(place | plain | about | more)
        return number

    def _send(self, number):
        if request.authorization:
            abort(400)
        self.fetched.append(number)
        return self.contents.get(number) or abort(404)


def _page(entries):
    page = request.args.get("page", 1, type=int)
    reply = make_response(entries[2 * page - 2 : 2 * page])
    if entries[2 * page :]:
        reply.headers["Link"] = f'<{request.base_url}?page={page + 1}>; rel="next"'
    return reply
