"""What a demo draws, and where its panels go."""

from collections.abc import Sequence
from dataclasses import dataclass

from dimredlib.live.marks import WIDTH
from dimredlib.live.panel import Panel

GAP = 8


@dataclass(frozen=True)
class Frame:
    """Panels and one sentence, with blocks of HTML `before` and `after` the panels.

    Each entry of `columns` is a panel or a list of them. A wide screen sets the columns side by
    side, and a phone stacks all the panels in order. With `hero`, the first column is enlarged.
    """

    columns: Sequence[Panel | Sequence[Panel]]
    finding: str
    before: Sequence[str] = ()
    after: Sequence[str] = ()
    hero: bool = False

    @property
    def stacks(self) -> list[Sequence[Panel]]:
        """The columns, each as a list."""
        return [[column] if isinstance(column, Panel) else column for column in self.columns]

    @property
    def panels(self) -> list[Panel]:
        """All the panels, in order."""
        return [panel for stack in self.stacks for panel in stack]

    def layout(self) -> tuple[float, float, list[tuple[float, float, float]]]:
        """The width and height of the wide layout, and each panel's (left, top, scale) in it.

        No column is more than a quarter wider than another, so that the text stays legible.
        """
        heights = [sum(panel.height for panel in stack) for stack in self.stacks]
        scales = [min(max(heights) / height, 1.25) for height in heights]
        if self.hero:
            scales = [1.25 if column == 0 else 1.0 for column in range(len(heights))]
        tallest = max((s * height for s, height in zip(scales, heights, strict=True)), default=1)
        left, places = 0.0, []
        for stack, height, scale in zip(self.stacks, heights, scales, strict=True):
            top = gap = (tallest - scale * height) / (len(stack) + 1)
            for panel in stack:
                places.append((left, top, scale))
                top += scale * panel.height + gap
            left += scale * WIDTH + 2 * GAP
        return max(left - 2 * GAP, 1), round(tallest), places
