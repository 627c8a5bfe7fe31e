"""The site in an ordinary Firefox, over WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import shutil
import subprocess
from itertools import count

import pytest
import websocket

from dimredlib import demos
from tests.browser.gestures import FLAGSHIPS
from tests.tables.survey import survey_file

pytestmark = pytest.mark.exhaustive

ENTER, LEFT, SHIFT = "\ue007", "\ue012", "\ue008"  # WebDriver's codes for these keys
FINDING, STAGE = "$('figcaption').textContent", "$('.dimred-stage').innerHTML"

# Firefox is to call no server of its own accord, and can look up no name.
QUIET = {
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "nimbus.rollouts.enabled": False,
}


class Firefox:
    """One tab. In its scripts, `$` is `document.querySelector`."""

    def __init__(self, address):
        self.socket = websocket.create_connection(f"{address}/session", 120, suppress_origin=True)
        self.ids = count(1)
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.getTree")["contexts"][0]["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        script = f"(async ($) => JSON.stringify(await ({expression}) ?? null))"
        reply = self.call(
            "script.evaluate",
            expression=f"{script}((selector) => document.querySelector(selector))",
            target={"context": self.tab},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def until(self, condition):
        self.evaluate(f"""new Promise((done, fail) => {{
            const poll = setInterval(() => ({condition}) && done(clearInterval(poll)), 20);
            setTimeout(() => fail(new Error({json.dumps(condition)})), 60_000);
        }})""")

    def open(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")
        self.until("!$('[data-status=loading]')")
        assert self.evaluate("$('[data-status=error] .dimred-message')?.textContent") is None

    def act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.call("input.performActions", context=self.tab, actions=[source])

    def press(self, element, drag=(0, 0)):
        """Click on the element that a script gives, or drag it."""
        self.evaluate(f"{element}.scrollIntoView({{ block: 'end' }})")  # clear of a pinned picture
        box = self.evaluate(f"{element}.getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        self.act(
            "pointer",
            [
                {"type": "pointerMove", "x": x, "y": y},
                {"type": "pointerDown", "button": 0},
                {"type": "pointerMove", "x": x + drag[0], "y": y + drag[1], "duration": 100},
                {"type": "pointerUp", "button": 0},
            ],
        )

    def type(self, text, holding=""):
        keys = [(kind, key) for key in text for kind in ("keyDown", "keyUp")]
        if holding:
            keys = [("keyDown", holding), *keys, ("keyUp", holding)]
        self.act("key", [{"type": kind, "value": key} for kind, key in keys])


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is not on PATH."
    profile = tmp_path_factory.mktemp("firefox")
    preferences = (f'user_pref("{name}", {json.dumps(value)});' for name, value in QUIET.items())
    (profile / "user.js").write_text("\n".join(preferences), encoding="utf-8")
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            addresses = (re.search(r"ws://\S+", line) for line in process.stderr)
            yield Firefox(next(filter(None, addresses))[0])
        finally:
            process.terminate()


@pytest.mark.parametrize("name", FLAGSHIPS)
def test_a_flagship_follows_the_mouse_and_the_keys(firefox, site, name):
    firefox.open(f"{site}embed/{name}.html")
    opening = json.dumps(firefox.evaluate(FINDING))
    handle = "[...document.querySelectorAll('[data-handle]')].at(-1)"
    firefox.evaluate(f"(window.drawn = {STAGE}, {handle}.focus())")
    firefox.type(LEFT, holding=SHIFT)
    firefox.until(f"{STAGE} !== drawn")
    nudged = json.dumps(firefox.evaluate(FINDING))
    firefox.press(handle, drag=(60, 40))
    firefox.until(f"{FINDING} !== {nudged}")
    firefox.press("$('[name=reset]')")
    firefox.until(f"{FINDING} === {opening}")


@pytest.mark.parametrize("name", [name for name in demos.names() if demos.demo_class(name).scenes])
def test_a_demo_shows_each_of_its_scenes(firefox, site, name):
    firefox.open(f"{site}embed/{name}.html")
    for scene in demos.demo_class(name).scenes:
        button = f"$('[name=scene][value=\"{scene.id}\"]')"
        firefox.press(button)
        firefox.until(f"{button}.ariaCurrent === 'true'")
    assert firefox.evaluate("$('figure').dataset.status") == "live"


def test_a_cell_is_typed_run_and_kept(firefox, sample_url):
    cell = ".cell:has([data-cell=use])"
    editor = f"$('{cell} textarea')"
    firefox.open(sample_url)
    firefox.press(editor)
    firefox.evaluate(f"{editor}.select()")
    firefox.type(f"if x:{ENTER}print(dr.datasets.wine().values.shape)")
    firefox.type(ENTER, holding=SHIFT)
    firefox.until(f"$('{cell} .cell_output').textContent === '(178, 13)\\n'")
    firefox.open(sample_url)
    firefox.until(editor)
    assert firefox.evaluate(f"{editor}.value").startswith("if x:\n    print(")


def test_own_data_reads_a_picked_file(firefox, site, tmp_path):
    (path := tmp_path / "survey.csv").write_bytes(survey_file())
    firefox.open(f"{site}chapters/own-data.html")
    locator = {"type": "css", "value": "[data-demo=own_data] [type=file]"}
    picker = firefox.call("browsingContext.locateNodes", context=firefox.tab, locator=locator)
    element = {"sharedId": picker["nodes"][0]["sharedId"]}
    firefox.call("input.setFiles", context=firefox.tab, element=element, files=[str(path)])
    firefox.until("$('.own-report').textContent.includes('世帯人員')")
    assert "the leading components explain" in firefox.evaluate(FINDING)
