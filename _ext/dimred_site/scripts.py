"""The site's scripts and styles, and the settings that they read from each page."""

import json

from dimred_site import strings
from dimred_site.archives import Files
from dimred_site.paths import HERE, NODE_MODULES
from dimredlib.live import assets, links

VENDOR = {
    **{
        f"vendor/yace/{name}.js": [f"yace/dist/{name}.js"]
        for name in ("index", "plugins/history", "plugins/isKey", "plugins/tab")
    },
    "vendor/prism.js": [
        "prismjs/components/prism-core.min.js",
        "prismjs/components/prism-python.min.js",
    ],
    "vendor/yace.LICENSE.txt": ["yace/LICENSE"],
    "vendor/prism.LICENSE.txt": ["prismjs/LICENSE"],
}


def files() -> Files:
    """Our own scripts, the view that Jupyter shares, and the editor from npm."""
    own = {path.name: path.read_bytes() for path in (HERE / "static").iterdir()}
    vendor = {
        name: b"\n".join((NODE_MODULES / part).read_bytes() for part in parts)
        for name, parts in VENDOR.items()
    }
    # Left to itself, Prism would recolor every block of code on the page.
    vendor["vendor/prism.js"] = b"window.Prism = { manual: true };\n" + vendor["vendor/prism.js"]
    view = {"view.js": assets.script().encode(), "view.css": assets.stylesheet().encode()}
    return own | vendor | view


def settings_text(settings: dict[str, object]) -> str:
    """The JSON that settings.js reads, safe inside a script element."""
    settings = settings | {"linkVersion": links.VERSION, "strings": strings.translated()}
    return json.dumps(settings, ensure_ascii=False).replace("<", "\\u003c")
