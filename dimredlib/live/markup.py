"""The HTML of a figure: the same for the first frame and for every later one, in both hosts."""

import json
from functools import cache

from dimredlib.i18n import N_, _, language
from dimredlib.live.actions import Action
from dimredlib.live.demo import Demo, Scene
from dimredlib.live.frame import Frame
from dimredlib.live.marks import WIDTH
from dimredlib.live.text import Html, safe, tag

PHONE_HEIGHT = 440  # panels this tall in all still leave a phone room for the controls
SHARING = {
    "link": N_("Copy link"),
    "embed": N_("Copy embed code"),
    "svg": N_("Save as SVG"),
    "png": N_("Save as PNG"),
}
VIEW_SENTENCES = {
    "loading": N_("Starting Python…"),
    "failed": N_("This figure has stopped: {reason}"),
    "copied": N_("Copied."),
    "copy": N_("Copy this:"),
    "last": N_("That was the last scene on this page."),
    "first": N_("This is the first scene on this page."),
    "picture": N_("This browser cannot read that picture. Try a JPEG or PNG file."),
    "silent": N_("Python is not answering. If the kernel was restarted, run this cell again."),
}


def parts(demo: Demo, frame: Frame) -> dict[str, list[str]]:
    """The children of each part of the figure that changes. The view patches them one by one."""
    width, height, places = frame.layout()
    panels = [
        panel.svg(
            i, f"--x:{left / width:.4f};--y:{top / height:.4f};--w:{scale * WIDTH / width:.4f}"
        )
        for i, (panel, (left, top, scale)) in enumerate(zip(frame.panels, places, strict=True))
    ]
    controls = [
        control.html(demo)
        if isinstance(control, Action) or control.when(demo)
        else tag("label", hidden=True)
        for control in demo.controls.values()
        if control.bar
    ]
    reveal = _button("reveal", _("Reveal the answer")) if demo.predicting else None
    return {
        "finding": [tag("p", demo.finding(frame)), tag("span", reveal)],
        "caption": [tag("p", _caption(demo))],
        "before": [tag("div", block) for block in frame.before],
        "stage": [*panels],
        "controls": [*controls],
        "after": [tag("div", block) for block in frame.after],
        "scenes": [*_scenes(demo.scenes, demo.scene, language())],
    }


def shape(frame: Frame) -> dict[str, str]:
    """Attributes of the stage, from which the stylesheet sizes it before any script has run."""
    width, height, places = frame.layout()
    stacked = sum(panel.height for panel in frame.panels) or 1
    return {
        "style": f"--wide:{width / height:.4f};--tall:{WIDTH / stacked:.4f};--units:{width:.0f}",
        "data-pinned": str(stacked <= PHONE_HEIGHT).lower(),
    }


def figure(demo: Demo, id: str | None = None) -> Html:
    """The whole figure, showing the demo's present frame."""
    frame = demo.draw()
    children = parts(demo, frame)

    def part(name: str, element: str = "div", **attributes: object) -> Html:
        content = Html("".join(children[name]))
        return tag(element, content, class_=f"dimred-{name}", data_part=name, **attributes)

    status = tag(
        "div",
        tag("span", class_="dimred-message", role="status"),
        _button("retry", _("Try again"), hidden=True),
        tag("input", class_="dimred-copy", readonly=True, hidden=True, aria_label=_("Link")),
        class_="dimred-status",
    )
    return tag(
        "figure",
        part("finding", "figcaption"),
        tag("div", _(demo.title), class_="dimred-title"),
        part("caption"),
        part("before"),
        part("stage", "div", **shape(frame)),
        part("controls"),
        part("after"),
        _toolbar(demo),
        status,
        tag("div", _("Try this"), class_="dimred-try", hidden=not demo.scenes),
        part("scenes", "ol"),
        tag("div", tag("progress", aria_label=_("Working")), tag("span"), class_="dimred-progress"),
        tag("div", class_="dimred-announcer", aria_live="polite"),
        tag("noscript", _("Turn on JavaScript to make this figure live.")),
        class_="dimred-demo",
        id=id,
        lang=language(),
        data_demo=demo.name,
        data_status="loading",
        data_frame=0,
        data_lm_suppress_shortcuts="true",  # JupyterLab leaves the arrow keys to the figure
        data_spec=json.dumps(demo.spec(), separators=(",", ":")),
        data_sentences=json.dumps({k: _(v) for k, v in VIEW_SENTENCES.items()}, ensure_ascii=False),
    )


def _button(name: str, label: str, **attributes: object) -> Html:
    return tag("button", label, type="button", name=name, **attributes)


def _toolbar(demo: Demo) -> Html:
    tools = demo.tools
    sharing = [_button(name, _(label)) for name, label in SHARING.items() if name in tools]
    if len(sharing) > 1:
        sharing = [tag("details", tag("summary", _("Share")), tag("div", sharing))]
    presenting = [
        _button("present", _("Present")),
        _button("previous", "‹", aria_label=_("Previous scene")),
        _button("next", "›", aria_label=_("Next scene")),
        _button("leave", _("Close")),
    ]
    return tag(
        "div",
        _button("reset", _("Reset")) if "reset" in tools else None,
        presenting if "present" in tools else None,
        sharing,
        class_="dimred-tools",
    )


def _caption(demo: Demo) -> Html:
    """The scene's caption, for a projector; a question already stands in place of the finding."""
    for position, scene in enumerate(demo.scenes, 1):
        if scene.id == demo.scene:
            words = _("Predict first.") if demo.predicting else _(scene.caption)
            return safe([tag("small", f"{position}/{len(demo.scenes)}"), " ", words])
    return safe(_(demo.title))


@cache
def _scenes(scenes: tuple[Scene, ...], current: str, language: str) -> tuple[Html, ...]:
    return tuple(
        tag(
            "li",
            _button("scene", _(s.caption), value=s.id, aria_current=str(s.id == current).lower()),
        )
        for s in scenes
    )
