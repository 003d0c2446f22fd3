"""The usual way to build a tracker in Textual: a DataTable and a RichLog. It has no rules, and saves nothing."""

import json
import sys
from pathlib import Path

from textual.app import App
from textual.widgets import DataTable, RichLog, Static


class Stock(App):
    CSS = "DataTable { height: 1fr; } RichLog { height: 9; }"

    def __init__(self, rows):
        super().__init__()
        self.rows, self.turn = rows, 0

    def compose(self):
        yield Static("Round 1")
        yield DataTable(show_cursor=False)
        yield RichLog()

    def on_mount(self):
        table = self.query_one(DataTable)
        table.add_columns(*(f"Column {number}" for number in range(len(self.rows[0]))))
        table.add_rows(self.rows)

    def on_key(self):
        table, last = self.query_one(DataTable), self.turn
        self.turn = (last + 1) % len(self.rows)
        table.update_cell_at((last, 0), "")
        table.update_cell_at((self.turn, 0), "▶")
        self.query_one(RichLog).write(f"{self.rows[self.turn][2]} acts.")


if __name__ == "__main__":
    Stock(json.loads(Path(sys.argv[1]).read_text("utf-8"))).run()
