"""What an import would take and skip, before anything is written."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from lwn_tui.errors import UserError
from lwn_tui.ui.desk import Hint
from lwn_tui.ui.paint import Line, Span, paragraph
from lwn_tui.ui.screens.library import Library
from lwn_tui.ui.screens.scrolling import Scrolling
from lwn_tui.ui.widgets.gauge import progress

if TYPE_CHECKING:
    from lwn_tui.client.importing import Import, ReportLine


class Importing(Scrolling):
    title = "Import"
    gm = True
    log_lines = 0
    _job: "Import | None" = None
    _report: "list[ReportLine]" = []

    def read(self, source: Path | str) -> None:
        """A file, or pasted text."""
        self._job, self._report, self.top = None, [], 0
        self.desk.window.background("import", self._read(source))

    def closed(self) -> None:
        self.desk.window.background("import", None)

    async def _read(self, source: Path | str) -> None:
        from lwn_tui.client.importing import Import, ReportLine

        try:
            self._job = job = Import(self.desk.client, source)
            for done in job.check():
                if not done % 25:
                    self.desk.window.repaint()
                    await asyncio.sleep(0.001)
            self._report = job.report(preview=True)
        except UserError as error:
            self._job, self._report = None, [ReportLine(str(error), warning=True)]
        self.desk.window.repaint()

    def content(self, width: int) -> list[Line]:
        if not self._report:
            return [progress(self._job.done, self._job.total, width)] if self._job else [(Span("Reading…", "dim"),)]
        return [
            line
            for text, warning in self._report
            for line in paragraph(text, width, "warn" if warning else "good", "    ")
        ]

    def hints(self) -> list[Hint]:
        return [("enter", "add to the library"), ("ctrl+r", "and replace namesakes"), ("escape", "cancel")]

    def key(self, key: str) -> bool:
        if key not in ("enter", "ctrl+r") or not (self._job and self._report):
            return super().key(key)
        news = self._job.save(replace=key == "ctrl+r")
        if isinstance(library := self.desk.open("library"), Library) and self._job.taken:
            library.turn_to(self._job.taken[0])
        self.desk.tell(news)
        return True
