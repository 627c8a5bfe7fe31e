"""The checker under a problem's statement: answer boxes, hints, a solution and new numbers."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from dimredlib.i18n import _
from dimredlib.live import Action, Demo, Entries, Frame, Html, Number, derived, tag
from dimredlib.live.text import safe
from dimredlib.problems import bank, blocks, kinds
from dimredlib.problems.kinds import Calculation, Coding, Ordering, Sheet
from dimredlib.problems.stages import Choice, Stage, Verdict, judge_all

LAST_SEED = 9999


class Seed(Number[int]):
    """Which numbers are shown. A menu sends it as text."""

    def parse(self, event: Mapping[str, Any], demo: Demo) -> int:
        return int(event["value"])


class Problem(Demo):
    """A problem that checks itself: `dr.demos.problem("3.1")`. Seed 0 is the book's numbers."""

    saved = True

    seed = Seed(0, 0, lambda demo: LAST_SEED if demo.problem.new_numbers else 0)
    # All of the reader's work. Each key starts with the seed that it belongs to.
    answers = Entries(shared=False)
    cleared = Entries(shared=False)

    def __init__(self, data: Any = None, **state: Any) -> None:
        super().__init__("3.1" if data is None else data, **state)
        name = _("Put the proof in order") if isinstance(self.sheet(), Ordering) else None
        title = name or _("Problem {id}").format(id=self.data)
        vars(self).update(title=title, tools=("link",) if self.problem.new_numbers else ())

    def accept(self, data: Any) -> str:
        self.problem: kinds.Problem = bank.find(data)
        return self.problem.id

    @property
    def slug(self) -> str:
        return f"problem-{self.data}"

    @derived("seed")
    def sheet(self) -> Sheet:
        return self.problem.sheet(self.seed)

    def key(self, name: str) -> str:
        return f"{self.seed}/{name}"

    def recall(self, name: str) -> str:
        return str(self.answers.get(self.key(name), ""))

    def note(self, name: str, text: str) -> None:
        self.answers = self.answers | {self.key(name): text}

    def own(self, entries: dict[str, Any]) -> dict[str, Any]:
        """The entries that belong to the present numbers and hold something."""
        return {key: text for key, text in entries.items() if text and key.startswith(self.key(""))}

    def seeds(self) -> list[int]:
        """The book's numbers, the present ones, and all that the reader has worked on."""
        worked = {key.partition("/")[0] for key, text in self.answers.items() if text}
        seeds = {int(seed) for seed in worked if seed.isdecimal() and int(seed) <= LAST_SEED}
        return sorted({0, self.seed, *seeds})

    def stages(self) -> dict[str, Stage]:
        sheet = self.sheet()
        return {s.key: s for s in sheet.stages} if isinstance(sheet, Calculation) else {}

    def texts(self, key: str) -> list[str]:
        """What stands in the boxes of a stage, or else the order of a proof's steps."""
        if stage := self.stages().get(key):
            return [self.recall(f"box/{key}/{i}") for i in range(stage.boxes)]
        sheet = self.sheet()
        known = {step.key for step in sheet.steps} if isinstance(sheet, Ordering) else set()
        return [step for step in dict.fromkeys(self.recall("order").split("\n")) if step in known]

    def fingerprint(self, key: str) -> str:
        return str(zlib.crc32(json.dumps(self.texts(key)).encode()))

    def if_checked(self, key: str, verdict: Verdict) -> Verdict | None:
        """Feedback shows from a check until the next edit, so it never judges half an answer."""
        return verdict if self.recall(f"checked/{key}") == self.fingerprint(key) else None

    def hints_shown(self) -> int:
        return sum(bool(self.recall(f"hint/{i}")) for i in range(len(self.sheet().hints)))

    @Action()
    def check(self, key: str) -> None:
        self.note(f"checked/{key}", self.fingerprint(key))

    @Action()
    def choose(self, value: str) -> None:
        key, _slash, option = value.rpartition("/")
        self.note(f"box/{key}/0", option)
        self.check(key)

    @Action()
    def place(self, step: str) -> None:
        order = self.texts("order")
        order = [key for key in order if key != step] if step in order else [*order, step]
        self.note("order", "\n".join(order))

    @Action(when=lambda demo: demo.hints_shown() < len(demo.sheet().hints))
    def hint(self) -> None:
        self.note(f"hint/{self.hints_shown()}", "shown")

    @Action()
    def solution(self) -> None:
        self.note("solution", "" if self.recall("solution") else "shown")

    @Action(when=lambda demo: demo.problem.new_numbers)
    def new_numbers(self) -> None:
        """Go on to a seed without work, and if possible to numbers that are not a repeat."""
        known = self.seeds()
        seen = [self.problem.numbers(seed) for seed in {self.seed, *known[-10:]}]
        following = [(self.seed + i) % LAST_SEED + 1 for i in range(len(known) + 20)]
        unused = [seed for seed in following if seed not in known] or following
        self.seed = next((s for s in unused if self.problem.numbers(s) not in seen), unused[0])

    @Action()
    def start_over(self) -> None:
        """Put aside the work on the present numbers; with none to put aside, bring it back."""
        if work := self.own(self.answers):
            self.answers = {key: text for key, text in self.answers.items() if key not in work}
            self.cleared = work
        elif work := self.own(self.cleared):
            self.answers, self.cleared = self.answers | work, {}

    def draw(self) -> Frame:
        sheet = self.sheet()
        if isinstance(sheet, Calculation):
            work, finding = self.questions(sheet)
        elif isinstance(sheet, Ordering):
            order = self.texts("order")
            work = blocks.steps(sheet, order, self.if_checked("order", sheet.judge(order)))
            finding = _("Steps placed: {i} of {n}.").format(i=len(order), n=len(sheet.steps))
        elif isinstance(sheet, Coding):
            work, finding = Html(), _("Complete the function above and run its cell to check it.")
        else:
            work, finding = Html(), _("Write your answer on paper, then compare it with ours.")
        return Frame(
            [],
            finding,
            before=[self.menu(), blocks.paragraphs(sheet.given), work],
            after=[
                self.buttons(),
                blocks.hints(sheet.hints[: self.hints_shown()]),
                blocks.solution(sheet) if self.recall("solution") else Html(),
            ],
        )

    def questions(self, sheet: Calculation) -> tuple[Html, str]:
        texts = {key: self.texts(key) for key in self.stages()}
        shown = {k: self.if_checked(k, v) for k, v in judge_all(sheet.stages, texts).items()}
        items = []
        for key, stage in self.stages().items():
            boxes = [self.key(f"box/{key}/{i}") for i in range(stage.boxes)]
            items.append(blocks.question(stage, boxes, texts[key], shown[key]))
        right = sum(verdict is not None and verdict.status == "right" for verdict in shown.values())
        if right == len(items):
            finding = _("Solved: every answer is correct.")
        else:
            finding = _("Correct so far: {i} of {n}.").format(i=right, n=len(items))
        is_typed = not all(isinstance(stage, Choice) for stage in sheet.stages)
        advice = _("Type as on paper: 3/4, 0.75, 75%, sqrt(3) or (1, 2)/√3.") if is_typed else None
        return safe([tag("small", advice), tag("ol", items, class_="dimred-stages")]), finding

    def menu(self) -> Html:
        if not self.problem.new_numbers:
            return Html()
        options = [
            tag(
                "option",
                _("Set {i}").format(i=seed) if seed else _("Textbook"),
                value=seed,
                selected=seed == self.seed,
            )
            for seed in self.seeds()
        ]
        menu = tag("select", options, name="seed", aria_label=_("Set of numbers"))
        return tag("div", menu, blocks.button("new_numbers", _("New numbers")), class_="dimred-row")

    def buttons(self) -> Html:
        left, is_open = len(self.sheet().hints) - self.hints_shown(), bool(self.recall("solution"))
        has_work = bool(self.own(self.answers))
        can_undo = not has_work and bool(self.own(self.cleared))
        return tag(
            "div",
            blocks.button("hint", _("Hint ({n} left)").format(n=left), enabled=left > 0),
            blocks.button(
                "solution",
                _("Solution"),
                aria_expanded=str(is_open).lower(),
            ),
            blocks.button(
                "start_over",
                _("Undo") if can_undo else _("Start over"),
                enabled=has_work or can_undo,
            ),
            class_="dimred-row",
        )
