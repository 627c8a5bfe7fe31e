"""The demo engine. These are the names that a demo's author needs; see docs/demos.md."""

from dimredlib.live.actions import Action, Download, File, Play, Upload
from dimredlib.live.controls import Choice, Slider, Toggle
from dimredlib.live.demo import Demo, Scene, derived
from dimredlib.live.fields import Entries, Number, Points, Value
from dimredlib.live.frame import Frame
from dimredlib.live.marks import Axes
from dimredlib.live.palette import group
from dimredlib.live.panel import Panel
from dimredlib.live.scales import span
from dimredlib.live.text import Html, fill, fixed, number, percent, shorten, tag, text_width, tint

__all__ = [
    "Action", "Axes", "Choice", "Demo", "Download", "Entries", "File", "Frame", "Html", "Number",
    "Panel", "Play", "Points", "Scene", "Slider", "Toggle", "Upload", "Value", "derived", "fill",
    "fixed", "group", "number", "percent", "shorten", "span", "tag", "text_width", "tint",
]  # fmt: skip
