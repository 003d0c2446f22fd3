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
    from lwn_tui.client.import_report import ReportLine
    from lwn_tui.client.importing import Import


class Importing(Scrolling):
    log_lines = 0
    _job: "Import | None" = None
    _report: "list[ReportLine]" = []
    _full = False
    _drawn: tuple[int, list[Line]] = (0, [])  # a full report is too long to wrap for each key

    def read(self, source: Path | str) -> None:
        """A file, a folder, or pasted text."""
        self._job, self._report, self._full, self.top = None, [], False, 0
        self.desk.window.background("import", self._read(source))

    def closed(self) -> None:
        self.desk.window.background("import", None)

    async def _read(self, source: Path | str) -> None:
        from lwn_tui.client.import_report import ReportLine
        from lwn_tui.client.importing import Import

        try:
            self._job = job = Import(self.desk.client, source)
            for step, _ in enumerate(job.check()):
                if not step % 25:
                    self.desk.window.repaint()
                    await asyncio.sleep(0.001)
            self._show(job.report(preview=True))
        except UserError as error:
            self._job = None
            self._show([ReportLine(str(error), warning=True)])
        self.desk.window.repaint()

    def _show(self, report: "list[ReportLine]") -> None:
        self._report, self._drawn = report, (0, [])

    def content(self, width: int) -> list[Line]:
        if not self._report:
            job = self._job
            return [progress(job.done, job.total, width)] if job and job.total else [(Span("Reading…", "dim"),)]
        if self._drawn[0] != width:
            wrapped = (paragraph(text, width, "warn" if warning else "good", "    ") for text, warning in self._report)
            self._drawn = width, [line for lines in wrapped for line in lines]
        return self._drawn[1]

    def hints(self) -> list[Hint]:
        if not (self._job and self._report):
            return [("escape", "cancel")]
        length = "short" if self._full else "full"
        return [("enter", "add"), ("ctrl+r", "and replace namesakes"), ("f", f"{length} report"), ("escape", "cancel")]

    def key(self, key: str) -> bool:
        if key not in ("enter", "ctrl+r", "f") or not (self._job and self._report):
            return super().key(key)
        if key == "f":
            self._full = not self._full
            self._show(self._job.report(preview=True, full=self._full))
            return True
        news = self._job.save(replace=key == "ctrl+r")
        if isinstance(library := self.desk.open("library"), Library) and self._job.taken:
            library.turn_to(self._job.taken[0])
        self.desk.tell(news)
        return True
