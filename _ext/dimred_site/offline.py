"""The last step of a build: the service worker behind "Save for offline"."""

import subprocess
from pathlib import Path

from dimred_site.paths import HERE


def finish(site_folder: Path) -> None:
    """Have Workbox write a service worker that stores every file now in the site."""
    subprocess.run(["node", str(HERE / "workbox.mjs"), str(site_folder)], check=True)
