"""The HTML of a problem's parts. Names of inputs and buttons are those of the problem demo."""

from collections.abc import Iterable, Sequence

import numpy as np

from dimredlib.i18n import _
from dimredlib.live import Entries, Html, tag
from dimredlib.live.text import safe
from dimredlib.problems.coding import model_source
from dimredlib.problems.kinds import Coding, Ordering, Sheet
from dimredlib.problems.notation import plain_text
from dimredlib.problems.stages import Choice, Matrix, Partition, Stage, Verdict
from dimredlib.problems.typeset import typeset

MARKS = {"right": "✓", "close": "≈", "wrong": "✗", "unreadable": "?", "empty": ""}


def button(name: str, *label: object, enabled: bool = True, **attributes: object) -> Html:
    # Unlike `disabled`, this leaves the keyboard focus where it is.
    disabled = None if enabled else "true"
    return tag("button", label, type="button", name=name, aria_disabled=disabled, **attributes)


def paragraphs(texts: Iterable[str]) -> Html:
    return safe(tag("p", typeset(text)) for text in texts)


def feedback(verdict: Verdict | None) -> Html:
    """Always present, so that a screen reader hears it change."""
    if verdict is None:
        return tag("div", class_="dimred-feedback", role="status")
    mark = tag("b", MARKS[verdict.status], aria_hidden="true")
    # A refusal may quote what the reader typed, which must stay as it is.
    message = verdict.message if verdict.status == "unreadable" else typeset(verdict.message)
    return tag(
        "div",
        mark,
        tag("span", message),
        class_="dimred-feedback",
        role="status",
        data_verdict=verdict.status,
    )


def question(stage: Stage, keys: list[str], texts: list[str], verdict: Verdict | None) -> Html:
    """A stage's label, its boxes or options, and the feedback on them."""
    if isinstance(stage, Choice):
        inputs = options(stage, texts[0])
    else:
        name = _("Check: {question}").format(question=plain_text(stage.label))
        check = button("check", _("Check"), value=stage.key, aria_label=name)
        inputs = tag("div", boxes(stage, keys, texts, verdict), check, class_="dimred-answer")
    return tag(
        "li",
        tag("div", typeset(stage.label), class_="dimred-question"),
        inputs,
        feedback(verdict),
        data_stage=stage.key,
    )


def example(stage: Stage) -> str | None:
    """The form that an answer takes, where that is not obvious."""
    if isinstance(stage, Partition):
        return "{a, b}, {c}, …"
    if isinstance(stage, Matrix) or np.ndim(stage.answer) == 0:
        return None
    return ", ".join("abcdefgh"[: len(stage.answer)]) if np.ndim(stage.answer) == 1 else "(a, b), …"


def boxes(stage: Stage, keys: list[str], texts: list[str], verdict: Verdict | None) -> Html:
    def box(i: int, label: str) -> Html:
        return tag(
            "input",
            type="text",
            name="answers",
            value=texts[i],
            placeholder=example(stage),
            maxlength=Entries.LONGEST,
            aria_label=label,
            aria_invalid="true" if verdict and verdict.status in ("wrong", "unreadable") else None,
            autocomplete="off",
            autocapitalize="off",
            autocorrect="off",
            spellcheck="false",
            data_key=keys[i],
            data_enter="check",
            data_value=stage.key,
        )

    label = plain_text(stage.label)
    if not isinstance(stage, Matrix):
        return box(0, label)
    shape = np.shape(stage.answer)
    name = _("{question}: row {i}, column {j}")
    cells = [
        box(k, name.format(question=label, i=i + 1, j=j + 1))
        for k, (i, j) in enumerate(np.ndindex(shape))
    ]
    return tag("div", cells, class_="dimred-matrix", style=f"--columns:{shape[1]}")


def option(name: str, value: str, badge: object, text: str) -> Html:
    """A line of text that can be pressed; it shows its badge while it is."""
    pressed = "true" if badge else "false"
    label = tag("b", badge), tag("span", typeset(text))
    return button(name, *label, value=value, aria_pressed=pressed)


def options(stage: Choice, chosen: str) -> Html:
    buttons = [
        option("choose", f"{stage.key}/{i}", "●" if str(i) == chosen else None, text)
        for i, text in enumerate(stage.options())
    ]
    label = plain_text(stage.label)
    return tag("div", buttons, class_="dimred-options", role="group", aria_label=label)


def steps(sheet: Ordering, order: Sequence[str], verdict: Verdict | None) -> Html:
    """The steps stay where they are and take numbers, so nothing moves under a finger."""
    numbers = {key: i + 1 for i, key in enumerate(order)}
    buttons = [
        option("place", step.key, numbers.get(step.key), step.text) for step in sheet.shuffled()
    ]
    texts = {step.key: step.text for step in sheet.steps}
    is_right = verdict is not None and verdict.status == "right"
    return safe(
        [
            tag("p", _("Press the steps in a valid order. Press one again to take it back.")),
            tag("div", buttons, class_="dimred-options"),
            tag("p", button("check", _("Check the order"), value="order")),
            feedback(verdict),
            numbered(texts[key] for key in order) if is_right else None,
        ]
    )


def numbered(texts: Iterable[str]) -> Html:
    return tag("ol", [tag("li", typeset(text)) for text in texts])


def hints(texts: Sequence[str]) -> Html:
    shown = [
        tag("p", tag("b", _("Hint {i}").format(i=i + 1)), " ", typeset(text), class_="dimred-hint")
        for i, text in enumerate(texts)
    ]
    return tag("div", shown, aria_live="polite")


def solution(sheet: Sheet) -> Html:
    code = tag("pre", model_source(sheet), tabindex=0) if isinstance(sheet, Coding) else None
    proof = numbered(step.text for step in sheet.steps) if isinstance(sheet, Ordering) else None
    return tag("div", code, proof, paragraphs(sheet.solution), class_="dimred-solution")
