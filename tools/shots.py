"""Screenshots of a demo, without building the book: `python -m tools.shots NAME OUT.png`.

The real view runs in Chromium, and this process is its host.
"""

import argparse
import io
import json
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from dimredlib import demos, set_language
from dimredlib.live import Demo, assets, markup
from dimredlib.live.session import Session
from tools.browsers import launch

PRESENTED = {
    "hall": (1024, 768),
    "wide": (1920, 1080),
    "upright": (360, 640),
    "sideways": (740, 360),
}
SCREENS = {"desktop": (860, 900), "phone": (360, 640), **PRESENTED}
PAGE = """<!doctype html><html lang="en" data-theme="{theme}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>Demo</title>
<style>{css} body {{ margin: 0 16px; background: var(--dr-paper) }}</style>{figure}
<script type="module">{script}
const request = async (message, bytes) =>
  JSON.parse(await respond(JSON.stringify(message), bytes ? [...bytes] : null));
const link = (figure, payload) => payload;
window.view = mount(document.querySelector("figure"), {{ request, link, embed: link }});
</script>"""

# Labels that leave their panel, overlap or are too small, as the browser really set them.
LAYOUT_FAULTS = """() => [...document.querySelectorAll("[data-panel]")].flatMap((panel) => {
  const frame = panel.getBoundingClientRect(), zoom = frame.width / 320;
  const labels = [...panel.querySelectorAll("text")].filter((text) => text.textContent.trim());
  const boxes = labels.map((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const size = zoom * parseFloat(getComputedStyle(text).fontSize), middle = (top + bottom) / 2;
    return { left, right, top: middle - 0.4 * size, bottom: middle + 0.4 * size, size };
  });
  return boxes.flatMap((a, i) => {
    const words = labels[i].textContent, faults = [];
    if (a.size < 11) faults.push(`too small: ${words}`);
    if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 1
        || a.bottom > frame.bottom + 1) faults.push(`clipped: ${words}`);
    boxes.slice(0, i).forEach((b, j) => {
      if (a.left + 1 < b.right && b.left + 1 < a.right && a.top < b.bottom && b.top < a.bottom)
        faults.push(`overlap: ${words} | ${labels[j].textContent}`);
    });
    return faults;
  });
})"""


def host(page: Page, demo: Demo, theme: str = "light") -> None:
    """Show the demo, live, in an empty page."""
    session = Session(demo)

    def respond(message: str, data: list[int] | None) -> str:
        return json.dumps(session.respond(json.loads(message), bytes(data or [])))

    page.expose_function("respond", respond)
    css, script = assets.stylesheet(), assets.script()
    page.set_content(PAGE.format(theme=theme, css=css, script=script, figure=markup.figure(demo)))
    page.wait_for_selector("[data-status=live]")


def shoot(browser: Browser, demo: Demo, screen: str, theme: str, brief: bool) -> Image.Image:
    """The figure on one kind of screen; `brief` leaves out all below the finding."""
    width, height = SCREENS[screen]
    page = browser.new_page(viewport={"width": width, "height": height})
    host(page, demo, theme)
    if screen in PRESENTED:
        page.click("[name=present]")
        picture = page.screenshot()
    else:
        if brief:
            page.add_style_tag(content=".dimred-stage ~ div, .dimred-scenes { display: none }")
        picture = page.locator("figure").screenshot()
    for fault in page.evaluate(LAYOUT_FAULTS):
        print(f"{screen} {demo.scene or demo.state}: {fault}")
    page.close()
    return Image.open(io.BytesIO(picture))


def sheet(pictures: list[Image.Image], width: int = 1950) -> Image.Image:
    """The pictures in rows."""
    x = y = bottom = 0
    canvas = Image.new("RGB", (width, sum(picture.height + 8 for picture in pictures)), "gray")
    for picture in pictures:
        if x and x + picture.width > width:
            x, y = 0, bottom + 8
        canvas.paste(picture, (x, y))
        x, bottom = x + picture.width + 8, max(bottom, y + picture.height)
    return canvas.crop((0, 0, width if y else x, bottom))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("out")
    parser.add_argument("--data", help="the first argument of the demo, such as a problem's id")
    parser.add_argument("--state", action="append", type=json.loads, help="JSON; may be repeated")
    parser.add_argument("--scenes", action="store_true", help="every scene")
    parser.add_argument("--screens", help=f"of {', '.join(SCREENS)}; add :dark for the dark theme")
    parser.add_argument("--language", default="en")
    options = parser.parse_args()
    set_language(options.language)
    kind = demos.demo_class(options.name)
    states: list[dict[str, Any]] = options.state or []
    states += [{"scene": scene.id} for scene in kind.scenes if options.scenes]
    many = len(states) > 1
    screens = options.screens or ("phone" if many else "desktop,phone:dark")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        pictures = [
            shoot(browser, kind(options.data, **state), screen, theme or "light", many)
            for state in states or [{}]
            for screen, colon, theme in (entry.partition(":") for entry in screens.split(","))
        ]
    sheet(pictures).save(options.out)


if __name__ == "__main__":
    main()
