"""A frame as an SVG file that needs no stylesheet, for slides and stored notebooks."""

import re

from dimredlib.live.frame import GAP, Frame
from dimredlib.live.palette import paint, resolve
from dimredlib.live.text import plain, safe, wrap

FONTS = "'Helvetica Neue', Arial, 'Hiragino Sans', 'Yu Gothic', 'Noto Sans CJK JP', sans-serif"


def standalone(frame: Frame, finding: str) -> str:
    """The panels side by side on white, above the finding."""
    width, height, places = frame.layout()
    body = "".join(
        f'<g transform="translate({GAP + left:.1f} {GAP + top:.1f}) scale({scale:.3f})">'
        f"{panel.body()}</g>"
        for panel, (left, top, scale) in zip(frame.panels, places, strict=True)
    )
    body = re.sub(r'<g data-handle="[^"]*" (transform="[^"]*")[^>]*>', r"<g \1>", body)
    height += 2 * GAP
    for line in wrap(plain(finding), width, 13):
        height += 18
        body += (
            f'<text x="{GAP}" y="{height}" font-size="13" fill="{paint("ink")}">{safe(line)}</text>'
        )
    width, height = round(width + 2 * GAP), height + 2 * GAP
    return resolve(
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="{FONTS}">'
        f'<rect width="{width}" height="{height}" fill="{paint("paper")}"/>'
        + body.replace(' href="data:', ' xlink:href="data:')  # PowerPoint knows only this form
        + "</svg>"
    )
