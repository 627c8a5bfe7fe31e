"""One build command, two editions: the English build runs the Japanese one beside it."""

import subprocess
import sys
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

import dimredlib
from dimred_site import offline

ROOT = Path(__file__).resolve().parents[2]
logger = logging.getLogger(__name__)


def choose_language(app: Sphinx, config: Config) -> None:
    if config.dimred_whole_site:
        subprocess.run([sys.executable, "-m", "tools.catalogs", "compile"], cwd=ROOT, check=True)
    dimredlib.set_language(config.language)


def start_japanese(app: Sphinx) -> None:
    """Start the other edition now, and complete the site once both are written."""
    if not app.config.dimred_whole_site:
        return
    command = [sys.executable, "-m", "tools.edition", str(app.outdir)]
    japanese = subprocess.Popen(command, cwd=ROOT)

    def finish(app: Sphinx, error: Exception | None) -> None:
        if error:
            japanese.terminate()
            return
        if japanese.wait():
            logger.warning("The Japanese edition did not build cleanly; see above.")
        offline.finish(Path(app.outdir))

    app.connect("build-finished", finish, priority=999)


def setup(app: Sphinx) -> None:
    # The path from this edition's folder to the site's root.
    app.add_config_value("dimred_root", "", "env")
    # False for a build of one edition, or of a few pages.
    app.add_config_value("dimred_whole_site", True, "")
    app.connect("config-inited", choose_language, priority=100)
    # Last, so that the two builds never write the shared runtime at the same time.
    app.connect("builder-inited", start_japanese, priority=900)
