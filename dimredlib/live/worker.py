"""The site's host: answers the page's requests from inside a Web Worker (see docs/site.md)."""

import gc
import io
import json
import site
import sys
import zipfile
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from dimredlib import datasets
from dimredlib.i18n import _, set_language
from dimredlib.live import cells
from dimredlib.live.session import Json, Session

Download = Callable[[str], Any]
"""A JavaScript function that gives a file's bytes, or None if they cannot be had."""


class Host:
    """The demos and the variables of one page."""

    def __init__(self, report: Callable[[str], object]) -> None:
        self.report = report
        self.sessions: dict[int, Session] = {}
        self.keys: dict[str, int] = {}  # from a figure's id to the key of its session
        self.namespace: dict[str, Any] = {}
        self.shown: dict[str, cells.Shown] = {}

    def answer(self, text: str, data: Any = None) -> str:
        """Reply to a request. Both are JSON; `data` is a JavaScript buffer with a reader's file."""
        request = json.loads(text)
        try:
            if "figure" in request:
                reply = self._figure(request, None if data is None else data.to_bytes())
            else:
                reply = self._cell(request) if "source" in request else {}
            return json.dumps(reply, allow_nan=False)
        except Exception as error:
            return json.dumps({"error": f"{type(error).__name__}: {error}"})

    def _progress(self, *values: object) -> None:
        self.report(json.dumps(values))

    def _figure(self, request: Json, data: bytes | None) -> Json:
        key, message = request["figure"], request.get("message")
        if message is None:
            self.sessions.pop(key, None)
            return {}
        if message.get("open"):
            self.sessions[key] = Session(cells.from_spec(message["open"]))
            self.keys[request["id"]] = key
        return self.sessions[key].respond(message, data, self._progress)

    def _cell(self, request: Json) -> Json:
        if request["fresh"]:
            self.namespace, self.shown = {"__name__": "__main__"}, {}
        for id, shown in self.shown.items():
            if session := self.sessions.get(self.keys.get(id, 0)):
                shown.follow(session.demo)
        outputs = cells.Outputs(self._progress, request["figures"])
        ok = cells.run(request["source"], request["name"], self.namespace, outputs)
        self.shown |= outputs.figures
        return {"ok": ok, "assigned": {id: shown.assigned() for id, shown in self.shown.items()}}


class OnDemand:
    """An import hook that downloads and unpacks the archive of a module when it is first needed."""

    def __init__(self, archives: dict[str, str], download: Download, folder: str) -> None:
        self.archives, self.download, self.folder = archives, download, folder
        self.unpacked: set[str] = set()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """Asked only about modules that the usual finders have not found."""
        if name not in self.archives:
            return None
        archive = self.archives[name]
        if archive not in self.unpacked:
            with zipfile.ZipFile(io.BytesIO(_fetch(self.download, archive))) as files:
                files.extractall(self.folder)
            self.unpacked.add(archive)
        # The rest of its package may be elsewhere, in the standard library's own archive.
        parent = "/".join([self.folder, *name.split(".")[:-1]])
        sys.path_importer_cache.pop(parent, None)  # That finder remembers the files that it had.
        return PathFinder.find_spec(name, [parent])


def _fetch(download: Download, name: str) -> bytes:
    content = download(name)
    if content is None:
        sentence = _(
            "{file} could not be downloaded. Check the connection, then try again or reload."
        )
        raise OSError(sentence.format(file=name))
    return bytes(content.to_bytes())


def start(
    language: str,
    archives: str,
    download_archive: Download,
    download_data: Download,
    report: Callable[[str], object],
) -> Callable[[str, Any], str]:
    """Prepare this Python for a page, and return the function that answers its requests."""
    set_language(language)
    sys.meta_path.append(
        OnDemand(json.loads(archives), download_archive, site.getsitepackages()[0])
    )
    datasets.read_bytes = lambda filename: _fetch(download_data, filename)
    gc.freeze()  # Collections need not visit NumPy's many objects, which live for good.
    return Host(report).answer
