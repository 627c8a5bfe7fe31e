"""A small demo that uses each kind of control."""

import numpy as np

from dimredlib.demos.plane import drag_points
from dimredlib.live import (
    Action,
    Choice,
    Demo,
    Download,
    Entries,
    Frame,
    Panel,
    Play,
    Points,
    Scene,
    Slider,
    Toggle,
    Upload,
    tag,
)


class Toy(Demo):
    title = "Toy"
    size = Choice("Size", {"large": "Large", "small": "Small"})
    k = Slider("k", 8, 1, lambda self: 10 if self.size == "large" else 3)
    rate = Slider("Rate", 1.0, 0.01, 100, stops=(0.1, 1, 10))
    broken = Toggle("Break")
    points = Points([(0, 0), (1, 1)], limit=5)
    notes = Entries(shared=False)
    scenes = (
        Scene("ask", "What is k?", predicting=True, k=2),
        Scene("five", "Now k is five.", k=5),
    )
    file = None

    def changed(self, name):
        if name == "size":
            self.points = [(0, 0), (2, 2)]

    @Action("Step", when=lambda self: self.k < 10)
    def step(self):
        self.k += 1

    @Play("Play", interval=10)
    def play(self, first):
        self.step()
        return self.k < 10

    @Download("Save")
    def save(self):
        return "toy.txt", f"k is {self.k}"

    @Upload("Open", accept=".txt", megabytes=1)
    def read(self, file):
        if not file.data:
            raise ValueError("The file is empty.")
        self.file = file

    def draw(self):
        if self.broken:
            raise RuntimeError("the pen ran dry")
        panel = Panel("Two points", 200)
        axes = panel.axes((-4, 4), (-2.5, 2.5), (0, 0, 320, 200), bare=True)  # 40 units to 1
        axes.image(np.eye(3), (2, 2), (3, 1))
        axes.text((0, -2), self.notes.get("name", ""))
        drag_points(self, axes)
        box = tag("input", name="notes", data_key="name", value=self.notes.get("name", ""))
        held = self.file.data.decode() if self.file else "nothing"
        return Frame([panel], f"k is {self.k}, the file holds {held}.", after=[box])
