"""Python's own share of a frame, for profiling a demo: `python -m benchmarks.frames NAME…`.

WebAssembly takes about three times as long. benchmarks/demos.py measures the real thing.
"""

import json
import sys
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from dimredlib import demos
from dimredlib.live import Slider
from dimredlib.live.session import Session

STEPS = 100


def gestures(session: Session) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """A sweep of each slider, and a drag of one handle of each kind, from the present state."""
    demo, shares = session.demo, np.linspace(0.05, 0.95, STEPS).tolist()
    for name, control in demo.controls.items():
        if isinstance(control, Slider) and control.when(demo):
            ends = (0, len(control.positions(demo)) - 1) if control.stops else control.limits(demo)
            values = [ends[0] + share * (ends[1] - ends[0]) for share in shares]
            yield name, [{"type": "input", "name": name, "value": value} for value in values]
    handles = {n: h for panel in session.frame.panels for n, h in panel.handles.items()}
    for name in {name.rstrip("-0123456789"): name for name in handles}.values():
        x, y = handles[name].axes.x, handles[name].axes.y
        path = [
            (
                x.start + s * (x.end - x.start),
                y.start + (0.5 + 0.4 * np.sin(7 * s)) * (y.end - y.start),
            )
            for s in shares
        ]
        yield (
            f"drag {name}",
            [{"type": "drag", "handle": name, "x": a, "y": float(b)} for a, b in path],
        )


def main() -> None:
    for name in sys.argv[1:]:
        kind = demos.demo_class(name)
        for scene in ("", *(scene.id for scene in kind.scenes)):
            session, cells = Session(kind(scene=scene)), []
            for gesture, events in list(gestures(session)):
                session.respond({"events": [{"type": "reset"}]})
                times, sizes = [], []
                for event in events:
                    start = time.process_time()
                    reply = json.dumps(session.respond({"events": [event], "have": session.serial}))
                    times.append(1000 * (time.process_time() - start))
                    sizes.append(len(reply) / 1000)
                cells.append(f"{gesture} {np.percentile(times, 90):.1f} ms, {max(sizes):.0f} KB")
            print(f"{name} {scene or '(opening)'}: {'; '.join(cells)}")


if __name__ == "__main__":
    main()
