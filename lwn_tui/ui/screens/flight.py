"""Everyone aloft, on a ladder of heights."""

from lwn_tui.ui.intents import Select
from lwn_tui.ui.paint import Line, Span, beside, fit, paragraph, width_of
from lwn_tui.ui.screens.bound import Bound, note_lines
from lwn_tui.ui.theme import side_color
from lwn_tui.views.models import Binding, Flyer, Sky

_TETHER = "   ┊"  # from the chosen flyer down to the ground
_CLOUDS = ("", "⌒⌒", "", "", "⌒", "")


class Flight(Bound):
    title = "Flight"
    number = "3"
    declared = "flight"

    def _sky(self) -> Sky:
        return self.desk.client.details.sky(self.desk.selected)

    def selectable(self) -> list[str]:
        return [flyer.handle for flyer in self.desk.client.details.sky("").flyers]

    def bindings(self) -> tuple[Binding, ...]:
        return next((flyer.keys for flyer in self._sky().flyers if flyer.keys), ())

    def draw(self, width: int, height: int) -> list[Line]:
        sky = self._sky()
        chosen = next((flyer for flyer in sky.flyers if flyer.handle == self.desk.selected), None)
        self.heading = f"{self.title} · {chosen.name}" if chosen else self.title
        if width < 60:
            notes = self._notes(sky, chosen, width)[: height // 2]
            return [*self._ladder(sky, chosen, width, height - len(notes)), *notes]
        left = max(26, min(60, width - 52))
        return beside(
            self._ladder(sky, chosen, left, height), left, self._notes(sky, chosen, width - left - 3), width, height
        )

    def _notes(self, sky: Sky, chosen: Flyer | None, width: int) -> list[Line]:
        if chosen is None:
            return paragraph("Tab picks a flyer." if sky.flyers else "Nobody here can fly.", width, "dim")
        return note_lines(chosen.notes, width)

    def _ladder(self, sky: Sky, chosen: Flyer | None, width: int, height: int) -> list[Line]:
        """When the heights outgrow the room, each rung stands for several steps, and flyers carry their own figure."""
        headroom = 0 if sky.rungs else sky.step
        highest = max([sky.top * sky.step, *(flyer.height + headroom for flyer in sky.flyers)])
        step = sky.step * max(1, -(-highest // (sky.step * max(1, height - 2))))
        top = min(len(sky.rungs) - 1, highest) if sky.rungs and step == sky.step else -(-highest // step)
        gap = min(3, max(1, (height - 2) // max(1, top)))
        labels = [self._label(sky, rung * step) for rung in range(top + 1)]
        margin = max(map(len, labels))
        below = min(top, -(-chosen.height // step)) if chosen else 0
        lines: list[Line] = []
        for rung in range(top, -1, -1):
            here = [flyer for flyer in sky.flyers if min(top, -(-flyer.height // step)) == rung]
            tokens = self._tokens(sorted(here, key=lambda flyer: flyer is not chosen), step, sky.unit)
            axis = Span(f"{labels[rung]:>{margin}} ┤", "accent" if chosen and rung == below else "dim")
            lines.append(self._sky_line(axis, tokens or (Span(_TETHER if rung < below else "", "faint"),), rung, width))
            if rung > 0:
                between = (Span(f"{'':{margin}} │", "dim"), Span(_TETHER if rung <= below else "", "faint"))
                lines += [between] * (gap - 1)
        lines.append((Span(f"{'':{margin}} ╰", "dim"), Span("▀" * (width - margin - 2), "good")))
        return [()] * (height - len(lines)) + lines[-height:]

    @staticmethod
    def _label(sky: Sky, height: int) -> str:
        if height // sky.step < len(sky.rungs):
            return sky.rungs[height // sky.step]
        return f"{height} {sky.unit}".strip() if height else "ground"

    @staticmethod
    def _sky_line(axis: Span, tokens: Line, rung: int, width: int) -> Line:
        cloud = _CLOUDS[rung % len(_CLOUDS)] if rung > 1 else ""
        room = width - width_of((axis, *tokens)) - 4 - rung % 3 * 2
        return fit((axis, *tokens, *([Span(cloud.rjust(room), "faint")] if room > 4 else [])), width)

    def _tokens(self, flyers: list[Flyer], step: int, unit: str) -> Line:
        turns = {turn.member.handle: turn for turn in self.desk.view.turns if not turn.extra}
        spans: list[Span] = []
        for flyer in flyers:
            turn, selected = turns[flyer.handle], flyer.handle == self.desk.selected
            exact = f" {flyer.height} {unit}" if flyer.height % step else ""
            name = flyer.name if selected or len(flyers) < 3 else flyer.handle
            mark = "⌄" if flyer.height else "·"
            text = f" {'▶' if turn.acting else mark} {name}{exact} "
            color = side_color(turn.member.party, self.desk.client.details.row(flyer.handle).down)
            spans += [
                Span(" "),
                Span(
                    text,
                    "base" if selected else color,
                    "accent" if selected else "base",
                    selected,
                    Select(flyer.handle),
                ),
            ]
        return tuple(spans)
