"""The yardstick: a Textual app of one widget, which repaints one line at each key."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Baseline(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("quit 0")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"quit {self.presses}", layout=False)


if __name__ == "__main__":
    Baseline().run()
