"""What every front end says or decides in the same way, from a view."""

from collections.abc import Iterable, Iterator

from lwn_tui.client.words import word
from lwn_tui.text import marked_if_hidden
from lwn_tui.views.models import Asked, EffectView, ItemView, LogLine, Role, Row, View


def moment(view: View) -> str:
    return f"Round {view.round}" if view.round else "No fight"


def news(view: View) -> list[str]:
    """For a title: whose turn it is, and what holds for the whole site."""
    told = [f"{view.acting.name}'s turn"] if view.acting else []
    told += circumstances(view)
    return [*told, "real dice"] if view.real_dice else told


def circumstances(view: View) -> list[str]:
    told = ["between fights"] if view.lull else []
    told += [marked_if_hidden(f"{one.name} {one.value}", one.hidden) for one in view.counters]
    return [*told, *view.notes]


def next_site(view: View, step: int = 1) -> str:
    """Empty ones are passed over, unless all the others are empty."""
    at = [site.name for site in view.sites].index(view.site)
    others = (*view.sites[at + 1 :], *view.sites[:at])[::step]
    return min(others, key=lambda site: site.empty).name if others else view.site


def is_elsewhere(view: View, old: View) -> bool:
    return (view.seat, view.moves) != (old.seat, old.moves)


def actor(view: View, selected: str) -> str:
    """Who an attack or the menu of actions speaks for; "" if there is nobody."""
    able = [member.handle for member in view.members if member.mine or view.role is Role.GM]
    likely = (view.acting.handle if view.acting else "", selected, *able[:1])
    return next((handle for handle in likely if handle in able), "")


def health(row: Row) -> str:
    return row.condition if row.health is None else row.picture or f"{row.health}/{row.max_health}"


def counted_name(item: ItemView) -> str:
    return item.name if item.quantity == 1 else f"{item.name} ×{item.quantity:,}"


def effect_in_brief(effect: EffectView) -> str:
    return "; ".join(filter(None, [effect.changes, f"ends {effect.ends}" if effect.timed else ""]))


def with_sequels(told: Iterable[LogLine]) -> Iterator[tuple[LogLine, str]]:
    """Each line with what the next one adds to it, in place of that line."""
    held: LogLine | None = None
    for line in told:
        if held:
            yield held, f" {line.sequel}" if line.sequel else ""
        held = None if held and line.sequel else line
    if held:
        yield held, ""


def answering(view: View, question: Asked, text: str) -> str:
    """The command that gives this answer; with no text, the default or the tracker's roll."""
    number = view.questions.index(question) + 1
    words = ["answer", word(text) if text.strip() else "", f"question={number}" if number > 1 else ""]
    return " ".join(filter(None, words))


def with_keys(line: str, values: dict[str, str]) -> str:
    return " ".join([line, *(f"{key}={word(text)}" for key, text in values.items())])
