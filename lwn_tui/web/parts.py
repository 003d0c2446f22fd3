"""A page as named lists of pieces of HTML, and the difference between one page and the next."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from lwn_tui.client import wording


class Rendered(NamedTuple):
    parts: dict[str, list[str]]  # by the id of the element that holds them; each piece is one element
    facts: dict[str, str | int]  # for the script: the view's version, the tab, the game's colour and the like


@cache
def _macro(name: str) -> Callable[..., str]:
    file, _, macro = name.partition(".")
    found: Callable[..., str] = getattr(_environment().get_template(f"{file}.html").module, macro)
    return found


@cache
def _environment() -> Environment:
    loader = PackageLoader(__package__, "templates")
    made = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    made.globals["wording"] = wording
    return made


@lru_cache(maxsize=1024)
def html(name: str, *arguments: Hashable) -> str:
    """`FILE.MACRO`, of the templates. Seats that see the same share the work."""
    return str(_macro(name)(*arguments)).strip()


class Patcher:
    """Remembers what one browser has."""

    def __init__(self) -> None:
        self._shown = Rendered({}, {})

    def message(self, page: Rendered) -> dict[str, object]:
        """A list that differs is sent with a piece's old place in place of each piece that the browser has."""
        old, self._shown = self._shown, page
        parts = {id: _patch(old.parts.get(id, []), new) for id, new in page.parts.items() if new != old.parts.get(id)}
        facts = {name: value for name, value in page.facts.items() if value != old.facts.get(name)}
        return {key: value for key, value in (("parts", parts), ("facts", facts)) if value}


def _patch(old: list[str], new: list[str]) -> list[str | int]:
    places: dict[str, list[int]] = {}
    for at, piece in enumerate(old):
        places.setdefault(piece, []).append(at)
    return [places[piece].pop(0) if places.get(piece) else piece for piece in new]
