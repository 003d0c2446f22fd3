"""Menus for what a sheet or the guide offers: a value's choices, a feature, and whatever a pick still asks for."""

from collections.abc import Callable, Sequence

from lwn_tui.client.words import word
from lwn_tui.text import spaced, titled
from lwn_tui.ui.desk import Desk
from lwn_tui.ui.overlays import menu
from lwn_tui.ui.overlays.form import Changes, Form
from lwn_tui.ui.overlays.menu import Menu
from lwn_tui.ui.overlays.prompt import Prompt
from lwn_tui.views.menu_models import MenuItem
from lwn_tui.views.models import Value
from lwn_tui.views.sheet_models import Feature, Pick

MOST_NUMBERED = 9


def as_item(pick: Pick) -> MenuItem:
    return MenuItem(pick.note, pick.name, pick.about, hindrance=f"{titled(pick.barred)}." if pick.barred else "")


def _menu(desk: Desk, title: str, items: Sequence[MenuItem], choose: Callable[[int], None]) -> None:
    desk.push(Menu(desk, title, items, choose, numbered=len(items) <= MOST_NUMBERED))


def answered(pick: Pick, text: str) -> str:
    """Its command, with this for the first thing that it asks."""
    key = pick.asks[0].key
    return f"{pick.line} {key}{'=' if key else ''}{word(text.strip())}"


def complete(desk: Desk, pick: Pick, done: Callable[[str], object]) -> None:
    """Asks for each key that its command lacks, and hands on the whole command."""
    if not pick.asks:
        done(pick.line)
        return
    field = pick.asks[0]

    def answer(text: str) -> None:
        line = answered(pick, text) if text.strip() else pick.line
        if text.strip() or not field.required:
            complete(desk, pick._replace(line=line, asks=pick.asks[1:]), done)

    if options := sorted(field.options, key=lambda one: spaced(one.text) != field.usual):
        items = [MenuItem("", one.label or titled(one.text), field.about or pick.about) for one in options]
        _menu(desk, f"{pick.name}: {field.label.lower()}", items, lambda at: answer(options[at].text))
    else:
        desk.push(Prompt(desk, f"{field.label} ({field.usual}): " if field.usual else f"{field.label}: ", answer))


def add_to_list(desk: Desk, handle: str, list: str, title: str) -> None:
    """A sheet only warns, so what the rules bar can be taken too."""
    picks = desk.client.characters.additions(handle, list)
    desk.push(Menu(desk, title, [*map(as_item, picks)], lambda at: complete(desk, picks[at], desk.run)))


def choose_value(desk: Desk, handle: str, value: Value) -> None:
    """In a list, choosing a word adds it or takes it out."""
    held = [str(one) for one in value.data] if isinstance(value.data, list) else [str(value.data)]
    words = [one for one in value.choices if one]
    items = [MenuItem("✓" if one in held else "", spaced(one), value.about) for one in words]

    def set_to(text: str) -> None:
        desk.run(f"set {handle} {value.name}={word(text)}")

    def choose(at: int) -> None:
        if isinstance(value.data, list):
            kept = [one for one in held if one != words[at]] if words[at] in held else [*held, words[at]]
            set_to(",".join(kept) or "none")
        else:
            set_to(words[at])

    otherwise = set_to if value.name == "side" else None
    desk.push(Menu(desk, value.label, items, choose, len(items) <= MOST_NUMBERED, otherwise))


def with_rank(handle: str, feature: Feature, rank: int | str) -> str:
    return f"revise {handle} {feature.word} {feature.rank_key}={rank}"


def for_a_feature(desk: Desk, handle: str, feature: Feature, about: str) -> None:
    def changed(changes: Changes) -> str:
        keys = [f"{key}={word(text)}" for key, text in changes.items()]
        return " ".join(["revise", handle, feature.word, *keys]) if keys else ""

    items = [
        MenuItem(f"to {feature.rank_key} {rank}", name, about, with_rank(handle, feature, rank))
        for name, rank in (("Raise", feature.rank + 1), ("Lower", feature.rank - 1))
        if 1 <= rank <= feature.top_rank
    ]
    change = MenuItem(", ".join(one.label.lower() for one in feature.choices), "Change", about)
    items += [change] if feature.choices else []
    items.append(MenuItem("", "Remove", about, f"unlearn {handle} {feature.word}"))
    form = {change: lambda: desk.push(Form(desk, feature.name, feature.choices, changed))}
    menu.offer(desk, feature.name, items, numbered=True, others=form)
