"""Which data is open, what to look for in it, and how many of its rows are used."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from explorer.scene.result import Result
from explorer.scene.sources import sample_scene, samples
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import Button, column, label, row
from explorer.window.widgets.choice import Choice


class DataBox(Box):
    def __init__(
        self,
        session: Session,
        preferences: Preferences,
        open_action: QAction,
        table_action: QAction,
    ) -> None:
        super().__init__(session, preferences)
        self.choice = Choice("Data", "Choose a sample, or drop a table on the window", self._chosen)
        self.hint = label(role="quiet", wrap=True)
        self.hint.setFixedHeight(46)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        heading = row(
            label("Data", "heading"),
            None,
            Button(table_action, "flat"),
            Button(open_action, "flat"),
            spacing=0,
        )
        self.setLayout(column(heading, self.choice, self.hint, spacing=4))

    def show_result(self, result: Result) -> None:
        source, problem = result.scene.data.source, result.problem
        options: dict[str | None, str] = {} if source.sample else {None: source.title}
        options |= {name: sample.title for name, sample in samples().items()}
        self.choice.offer(options, source.sample)
        sample = samples().get(source.sample or "")
        hint = sample.hint if sample and sample.features == problem.data.features else ""
        complete = problem.summary.rows == source.table.rows
        rows = "" if hint and complete else f"{problem.selection.summary}."
        self.hint.setText(f"{hint} {rows}".strip())

    def _chosen(self, name: str | None) -> None:
        if name:
            self.session.open(sample_scene(name))
