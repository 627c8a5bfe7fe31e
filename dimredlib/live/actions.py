"""Methods of a demo that the reader calls, declared by decorating them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, Unpack

from dimredlib.i18n import _
from dimredlib.live.fields import Control, Options
from dimredlib.live.text import Html, tag

if TYPE_CHECKING:
    from dimredlib.live.demo import Demo


@dataclass(frozen=True)
class File:
    """A reader's file. A picture arrives decoded, as rows of `width` RGBA pixels."""

    name: str
    data: bytes
    width: int = 0


class Action(Control):
    """A button, which is disabled unless `when` holds.

    Without a label it has no place in the bar: `<button name="ACTION" value="x">` in a block
    of HTML calls the method with "x".
    """

    def __call__(self, method: Callable[..., Any]) -> Self:
        self.method = method
        return self

    def __get__(self, demo: "Demo | None", owner: type) -> Any:
        return self if demo is None else self.method.__get__(demo, owner)

    def attributes(self) -> dict[str, object]:
        """What tells the view which kind of button this is."""
        return {}

    def html(self, demo: "Demo") -> Html:
        # Unlike `disabled`, this leaves the keyboard focus where it is.
        disabled = None if self.when(demo) else "true"
        attributes = self.attributes()
        return tag(
            "button",
            _(self.label),
            type="button",
            name=self.name,
            aria_disabled=disabled,
            **attributes,
        )


class Play(Action):
    """Calls `method(first)` every `interval` milliseconds until it returns False."""

    def __init__(self, label: str, interval: int, **options: Unpack[Options]) -> None:
        super().__init__(label, **options)
        self.interval = interval

    def attributes(self) -> dict[str, object]:
        return {"data_interval": self.interval, "aria_pressed": "false"}


class Download(Action):
    """Saves the (file name, text) that the method returns, as UTF-8."""


class Upload(Action):
    """Calls the method with a `File` that the reader picked, dropped on the figure or pasted.

    With `picture`, the browser decodes the file and shrinks it to that many pixels a side.
    Pasted text comes from a `<textarea name="ACTION" data-paste>`.
    """

    def __init__(
        self,
        label: str,
        accept: str,
        megabytes: int = 25,
        picture: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, **options)
        self.accept, self.megabytes, self.picture = accept, megabytes, picture

    def html(self, demo: "Demo") -> Html:
        refusal = _("That file is larger than the limit of {megabytes} MB.")
        picker = tag(
            "input",
            type="file",
            name=self.name,
            accept=self.accept,
            data_limit=self.megabytes * 1_000_000,
            data_too_large=refusal.format(megabytes=self.megabytes),
            data_picture=self.picture,
        )
        return tag("label", _(self.label), picker, class_="dimred-upload")
