"""Everyone on a ladder of heights, and who can reach whom."""

from itertools import islice

from lwn_tui.ui.intents import Select
from lwn_tui.ui.paint import Line, Span, beside, cut, fit, paragraph, width_of
from lwn_tui.ui.screens.bound import Bound, note_lines
from lwn_tui.ui.theme import side_color
from lwn_tui.ui.widgets.grid import excerpt
from lwn_tui.views.map_models import Binding, Flyer, Sky

MOST_WALKERS = 12
_TETHER = "   ┊"  # from the chosen flyer down to the ground
_CLOUDS = ("", "⌒⌒", "", "", "⌒", "")


class Flight(Bound):
    def _sky(self) -> Sky:
        return self.desk.client.maps.sky(self.desk.selected)

    def concerned(self) -> list[str]:
        return [flyer.handle for flyer in self._sky().flyers]

    def selectable(self) -> list[str]:
        """The flyers first."""
        return list(dict.fromkeys([*self.concerned(), *super().selectable()]))

    def bindings(self) -> tuple[Binding, ...]:
        return next((flyer.keys for flyer in self._sky().flyers if flyer.keys), ())

    def draw(self, width: int, height: int) -> list[Line]:
        sky, self.note = self._with_walkers(self._sky()), ""
        chosen = next((flyer for flyer in sky.flyers if flyer.handle == self.desk.selected), None)
        self.heading = f"{self.title} · {chosen.name}" if chosen else self.title
        if width < 60:
            notes = self._notes(chosen, width, height - 4)
            return [*self._ladder(sky, chosen, width, height - len(notes)), *notes]
        left = max(26, min(60, width * 2 // 5, width - 52))
        notes = self._notes(chosen, width - left - 3, height)
        notes += [
            (),
            *excerpt(self.desk.client.maps, self.desk.selected, None, {}, width - left - 3, height - len(notes) - 1),
        ]
        return beside(self._ladder(sky, chosen, left, height), left, notes, width, height)

    def _with_walkers(self, sky: Sky) -> Sky:
        """The selected creature and some others of those on their feet stand on the ground."""
        desk, flyers = self.desk, {flyer.handle for flyer in sky.flyers}
        others = [member for member in desk.view.members if member.handle not in flyers]
        standing = (
            one for one in others if one.handle != desk.selected and not desk.client.details.row(one.handle).down
        )
        walkers = [*(one for one in others if one.handle == desk.selected), *islice(standing, MOST_WALKERS)]
        return sky._replace(flyers=(*sky.flyers, *(Flyer(one.handle, one.name, 0, (), ()) for one in walkers)))

    def _notes(self, chosen: Flyer | None, width: int, height: int) -> list[Line]:
        """The table of reach has what the notes leave, and at least a few lines."""
        if not self._sky().flyers:
            return paragraph("Nobody here can fly.", width, "dim")
        if chosen is None:
            return paragraph("Tab picks a flyer.", width, "dim")
        notes = note_lines(chosen.notes, width)
        table = self._reach(chosen, width, max(min(4, height // 2), height - len(notes) - bool(notes)))
        gap: list[Line] = [()] if notes and table and len(notes) + len(table) < height else []
        return [*notes[: height - len(table)], *gap, *table]

    def _reach(self, chosen: Flyer, width: int, height: int) -> list[Line]:
        """Its enemies, the nearest first: how it can attack each, and how each can attack it."""
        contacts = self.desk.client.maps.contacts(chosen.handle, max(1, height))
        if not contacts or height < 2:
            return []
        members, way = {member.handle: member for member in self.desk.view.members}, 11 if width > 44 else 8
        away = 8 if width > 44 and any(one.gap for one in contacts) else 0
        name = min(24, width - away - 2 * way)
        handle = max(2, *(len(one.handle) for one in contacts))
        heading = cut("Enemy", name) + cut("Away", away) + cut("Can hit", way) + "Hit by"
        lines: list[Line] = [(Span(heading, "dim", bold=True),)]
        for contact in contacts[: height - 1]:
            member = members[contact.handle]
            who = (Span(f"{member.handle:{handle}} ", side_color(member.party)), Span(member.name))
            ways = _way(contact.reached, "good", way), _way(contact.reaches, "bad", way)
            news = (Span(cut(contact.gap, away), "dim"), *ways) if contact.in_sight else (Span("unseen", "dim"),)
            lines.append(fit((*fit(who, name - 1), Span(" "), *news), width, click=Select(member.handle)))
        if len(contacts) >= height:
            self.note = "and more enemies"
        return lines

    def _ladder(self, sky: Sky, chosen: Flyer | None, width: int, height: int) -> list[Line]:
        """When the heights outgrow the room, each rung stands for several steps, and flyers carry their own figure."""
        headroom = 0 if sky.rungs else sky.step
        highest = max([sky.top * sky.step, *(flyer.height + headroom for flyer in sky.flyers)])
        step = sky.step * max(1, -(-highest // (sky.step * max(1, height - 2))))
        top = min(len(sky.rungs) - 1, highest) if sky.rungs and step == sky.step else -(-highest // step)
        gap = min(5, max(1, (height - 2) // max(1, top)))
        labels = [self._label(sky, rung * step) for rung in range(top + 1)]
        margin = max(map(len, labels))
        below = min(top, -(-chosen.height // step)) if chosen else 0
        lines: list[Line] = []
        for rung in range(top, -1, -1):
            here = [flyer for flyer in sky.flyers if min(top, -(-flyer.height // step)) == rung]
            here.sort(key=lambda flyer: flyer is not chosen)
            tokens = self._tokens(here, step, sky.unit, width - margin - 2) if here else ()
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

    def _tokens(self, flyers: list[Flyer], step: int, unit: str, width: int) -> Line:
        """By name if there is room for that, and else by handle."""
        named = sum(len(flyer.name) + 5 for flyer in flyers) <= width
        turns = {turn.member.handle: turn for turn in self.desk.view.turns if not turn.extra}
        spans: list[Span] = []
        for at, flyer in enumerate(flyers):
            turn, selected = turns[flyer.handle], flyer.handle == self.desk.selected
            exact = f" {flyer.height} {unit}" if flyer.height % step else ""
            mark = "▶" if turn.acting else "⌄" if flyer.height else "·"
            text = f" {mark} {flyer.name}{exact} " if named else f"{mark.strip('·')}{flyer.handle}{exact}"
            if at and width_of(spans) + len(text) + 1 > width - 4 * (at < len(flyers) - 1):
                return (*spans, Span(f" +{len(flyers) - at}", "dim"))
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


def _way(text: str | None, color: str, width: int) -> Span:
    return Span(cut(text, width - 1) + " ", color) if text else Span(cut("?" if text is None else "no", width), "dim")
