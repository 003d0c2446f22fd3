"""Checks what sets a game's kernel apart: its dice and decks, its kind of health, its order and its own screens."""

import re
from collections import Counter

from lwn_tui.errors import UserError
from lwn_tui.formula.number import LARGEST
from lwn_tui.formula.terms import with_faces
from lwn_tui.rules import schema, vocabulary
from lwn_tui.rules.decks import LONGEST_CARD, MOST_CARDS, Deck, as_typed
from lwn_tui.rules.outline import Keys
from lwn_tui.rules.step_check import StepChecker
from lwn_tui.text import listed

LONGEST_FACE = 30  # so that the longest die, written out, is still within what a roll may be

_WORD = re.compile(r"(?![ftr]\d+$)[a-z][a-z0-9_]*")
_ONLY_WITH = {"cards": "deck", "wait": "timed", "round_ends": "timed", "unit": "timed", "may_follow": "chosen"}
_NEVER_WITH = {
    "deck": ("initiative", "timed", "chosen"),
    "timed": ("by_side", "tier", "extra", "pick", "chosen"),
    "chosen": ("by_side", "pick"),
}
_OF_OWN_SCREENS = ("title", "gm", "each", "sort", "position")
_KEYS_BY_KIND = {
    "list": ("each", "sort"),
    "track": ("position", "step", "top", "unit", "rungs", "sort"),
}
_KEYS_OF_EITHER = ("kind", "title", "about", "gm", "who", "columns", "notes", "keys")


def check_dice(checker: StepChecker) -> None:
    rules = checker.rules
    for name, faces in rules.data.get("dice", {}).items():
        keys = ("dice", name)
        if not _WORD.fullmatch(name) or name == "f":
            checker.report(keys, "a die's name is lower-case letters, digits and underscores, and not f")
        elif name in (*rules.effects, *rules.data.get("tables", ()), *vocabulary.GLOBALS):
            checker.report(keys, "that name is already a table or an effect, or built in; choose another")
        if not isinstance(faces, list) or not all(map(_is_a_face, faces)):
            checker.report(keys, 'list its faces, as whole numbers or lower-case words: [0, 0, 1, "skull"]')
            continue
        if any(len(str(word)) > LONGEST_FACE for word in (name, *faces)):
            checker.report(keys, f"a die's name or face is too long: the limit is {LONGEST_FACE} characters")
        try:
            with_faces(1, faces)
        except UserError as error:
            checker.report(keys, str(error))


def _is_a_face(face: object) -> bool:
    return abs(face) <= LARGEST if type(face) is int else isinstance(face, str) and bool(_WORD.fullmatch(face))


def check_deck(checker: StepChecker, keys: Keys, deck: Deck) -> None:
    if not 1 <= len(deck.ranks) * max(1, len(deck.suits)) + len(deck.cards) <= MOST_CARDS:
        checker.report(keys, f"a deck has from 1 to {MOST_CARDS} cards: give it ranks and suits, or cards")
        return
    if max(map(len, deck.names)) > LONGEST_CARD:
        checker.report(keys, f"a card's name is too long: the limit is {LONGEST_CARD} characters")
        return
    typings = Counter(map(as_typed, set(deck.names)))
    for name in dict.fromkeys(deck.names):
        if not name.strip() or "," in name or not name.isprintable():
            checker.report(keys, f'"{name}" cannot be typed as a card; a name has no comma, and is not blank')
        elif typings[as_typed(name)] > 1:
            checker.report(keys, f'"{name}" is typed as {as_typed(name)}, and so is another card')


def check_health(checker: StepChecker, game: schema.Game) -> None:
    rules = checker.rules
    if not game.health:
        return
    if game.health not in rules.fields and "health" not in rules.data.get("game", {}):
        cure = 'Declare it, name another with health = "FIELD" under [game], or write health = false there'
        if not rules.bases:
            cure += '. House rules for another game begin with extends = "ID"'
        checker.report(("game", "health"), f'no creature field "{game.health}". {cure}')
        return
    checker.known(("game", "health"), "creature field", [game.health], rules.fields)
    checker.known(("game", "max_health"), "field or stat", [game.max_health], [*rules.fields, *rules.stats])
    kinds = ("number", "list") if game.health_kind == "boxes" else ("number",)
    if rules.fields.data.get(game.health, {}).get("type", "number") not in kinds:
        checker.report(("game", "health"), 'health must be a number, or with health_kind = "boxes" a list')


def check_turns(checker: StepChecker, turns: schema.Turns) -> None:
    given = {key for key, value in checker.rules.data.get("turns", {}).items() if value not in (False, "")}
    checker.optional(("turns", "deck"), "deck", turns.deck, checker.rules.decks)
    checker.expression(("turns", "may_follow"), turns.may_follow, ("self", "other"))
    for key, needed in _ONLY_WITH.items():
        if key in given and needed not in given:
            checker.report(("turns", key), f"{key} means nothing without {needed}")
    for key, others in _NEVER_WITH.items():
        for other in others if key in given else ():
            if other in given:
                checker.report(("turns", other), f"an order cannot have both {key} and {other}")


def check_screen(checker: StepChecker, keys: Keys, screen: schema.Screen) -> None:
    """What is particular to a screen of the game's own, or to its name."""
    screens, name = checker.rules.screens.data, str(keys[-1])
    if name in vocabulary.SCREENS:
        for key in {"kind", *_OF_OWN_SCREENS}.intersection(screens[name]):
            checker.report((*keys, key), f"{name} is a built-in screen, and {key} is for one of your own")
        return
    if not screen.kind:
        cure = 'a screen of your own needs kind = "list" or "track"'
        checker.report(keys, f"{cure}; the built-in ones are {listed(vocabulary.SCREENS, most=10)}")
        return
    for key in screens[name].keys() - {*_KEYS_OF_EITHER, *_KEYS_BY_KIND[screen.kind]}:
        checker.report((*keys, key), f"a {screen.kind} has no {key}")
    if screen.kind == "track" and (screen.position is None or screen.step < 1):
        checker.report(keys, "a track needs position, and a step of 1 or more")
    for index, binding in enumerate(screen.keys):
        if binding.key not in vocabulary.FREE_KEYS:
            checker.report((*keys, "keys", index), f"its key is one of: {listed(vocabulary.FREE_KEYS, 'or', most=20)}")
    own = [other for other, data in screens.items() if isinstance(data, dict) and "kind" in data]
    if own.index(name) >= (room := sum(first not in screens for first in vocabulary.SPARE_TABS.values())):
        checker.report(keys, f"this game has keys left for only {room} screens of its own")
