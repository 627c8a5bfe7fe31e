"""A Chromium tab with nothing watching it.

Playwright copies every websocket message out of the page, which adds milliseconds to each frame.
Its debugger can also leave a service worker paused for good when the browser restarts it.
"""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import websocket
from playwright.sync_api import sync_playwright

from tools.browsers import chromium_on_path

FLAGS = [
    "--headless",
    "--window-size=1440,1000",
    "--remote-debugging-port=0",
    "--no-first-run",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


class Tab:
    """Three methods of Playwright's Page, and the DevTools protocol under them."""

    def __init__(self, socket: websocket.WebSocket) -> None:
        self.socket = socket
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)  # JupyterLab needs the focus

    def call(self, method: str, **params: object) -> Any:
        """A command's result, which is empty if the page left before it could answer."""
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(self.socket.recv()).get("result", {})

    def goto(self, url: str) -> None:
        self.call("Page.navigate", url=url)

    def evaluate(self, expression: str, arg: Any = None) -> Any:
        """Call a JavaScript function and await its result."""
        call = f"({expression.strip().rstrip(';')})({json.dumps(arg)})"
        answer = self.call(
            "Runtime.evaluate", expression=call, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"].get("description"))
        return answer.get("result", {}).get("value")

    def wait_for_function(self, expression: str, *, timeout: float = 120_000) -> None:
        deadline = time.monotonic() + timeout / 1000
        while not self.evaluate(f"async () => Boolean(await ({expression})())"):
            if time.monotonic() > deadline:
                raise TimeoutError(expression)
            time.sleep(0.05)


@contextmanager
def open_tab() -> Iterator[Tab]:
    """A new headless browser's only tab."""
    with sync_playwright() as playwright:
        executable = chromium_on_path() or playwright.chromium.executable_path
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [executable, *FLAGS, f"--user-data-dir={profile}", "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                address = _page_address(Path(profile, "DevToolsActivePort"))
                with closing(websocket.create_connection(address, suppress_origin=True)) as socket:
                    yield Tab(socket)
            finally:
                browser.terminate()


def _page_address(port_file: Path) -> str:
    for _attempt in range(600):
        if port_file.exists() and (lines := port_file.read_text(encoding="utf-8").split()):
            with urlopen(f"http://127.0.0.1:{lines[0]}/json") as listing:
                for target in json.load(listing):
                    if target["type"] == "page":
                        return str(target["webSocketDebuggerUrl"])
        time.sleep(0.1)
    raise TimeoutError("Chromium did not start.")
