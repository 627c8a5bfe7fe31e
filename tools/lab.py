"""How JupyterLab is started: by `make lab`, and by tests and benchmarks."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ARGUMENTS = ["-m", "jupyterlab"]
if hasattr(os, "geteuid") and os.geteuid() == 0:
    ARGUMENTS.append("--allow-root")
NO_DELAY = "--ServerApp.kernel_websocket_connection_class=dimredlib.live.nodelay.Connection"


@contextmanager
def running(notebook: Path) -> Iterator[str]:
    """The address of a notebook in a throwaway JupyterLab, for tests and benchmarks."""
    token = secrets.token_hex()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"]
        options = [
            "--no-browser",
            "--log-level=ERROR",
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.root_dir={notebook.parent}",
            f"--IdentityProvider.token={token}",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            "--LabApp.expose_app_in_browser=True",
            NO_DELAY,
        ]
        server = subprocess.Popen(
            [sys.executable, *ARGUMENTS, *options], env=os.environ | dict.fromkeys(folders, home)
        )
        try:
            while not list(Path(home).glob("jpserver-*.html")):
                if server.poll() is not None:
                    raise RuntimeError("JupyterLab did not start.")
                time.sleep(0.1)
            (details,) = Path(home).glob("jpserver-*.json")
            address = json.loads(details.read_text(encoding="utf-8"))["url"]
            yield f"{address}lab/tree/{notebook.name}?token={token}"
        finally:
            server.terminate()
            server.wait()
