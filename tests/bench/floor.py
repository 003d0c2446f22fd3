"""The smallest Textual app: one Static, changed by one key."""

from textual.app import App
from textual.widgets import Static


class Floor(App):
    turn = 1

    def compose(self):
        yield Static("Round 1")

    def on_key(self):
        self.turn += 1
        self.query_one(Static).update(f"Round {self.turn}", layout=False)


if __name__ == "__main__":
    Floor().run()
