"""The kinds of argument. Each reads a word into a form that can be stored, loads that again, and offers completions."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Generic, TypeVar

from lwn_tui.commands import who
from lwn_tui.commands.situation import Listing, Situation
from lwn_tui.engine import abilities, belongings, effect_names, items
from lwn_tui.engine.interpreter import sheets
from lwn_tui.errors import Mistyped, UserError, WaivableRefusal
from lwn_tui.formula.dice import Pool, parse_dice
from lwn_tui.rules import values
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state.changes import SEPARATOR
from lwn_tui.state.models import LONGEST_SITE_NAME, Creature, Stored, Values
from lwn_tui.text import beginning_with, fold, pick, plain_digits, quoted, slips_between, spaced
from lwn_tui.views.menu_models import Completion
from lwn_tui.views.sight import Sight

T = TypeVar("T", covariant=True)
Cast = Mapping[str, Creature]

_NUMBER = re.compile(r"[+-]?\d+", re.ASCII)
_DICE = re.compile(r"\d*d[\d%{].*|(\d+df|(?-i:dF)).*", re.ASCII | re.IGNORECASE)


class Kind(Generic[T]):
    def fits(self, word: str) -> bool:
        """Whether a word looks like one of these, where the argument may be left out."""
        return True

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return word

    def load(self, stored: Stored, cast: Cast, sight: Sight) -> T:
        raise NotImplementedError

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        """`earlier` has the arguments that have been typed before this one."""
        return ()


def _plainly(words: Iterable[str]) -> Iterable[Completion]:
    return map(Completion, words)


def strings(stored: Stored) -> list[str]:
    return [str(one) for one in stored] if isinstance(stored, list) else [str(stored)]


class Text(Kind[str]):
    def __init__(self, listing: Listing | None = None) -> None:
        self._listing = listing

    def load(self, stored: Stored, cast: Cast, sight: Sight) -> str:
        return str(stored)

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        return _plainly(situation.listing(self._listing)) if self._listing else ()


class Verbatim(Text):
    """The rest of the line as it was typed, quotes and keys included."""


class Choice(Text):
    """One of some words, or the beginning of one. They may depend on the game."""

    def __init__(self, noun: str, words: Iterable[str] | Callable[[Ruleset], Iterable[str]]) -> None:
        self._noun = noun
        self._words = words

    def words(self, rules: Ruleset) -> Iterable[str]:
        return self._words if isinstance(self._words, Iterable) else self._words(rules)

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return pick(word, {one: one for one in self.words(situation.rules)}, self._noun)

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        return _plainly(self.words(situation.rules))


class DamageType(Choice):
    def __init__(self) -> None:
        super().__init__("damage type", lambda rules: rules.game.damage_types)

    def fits(self, word: str) -> bool:
        return word.isalpha()

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return sheets.damage_type(situation.rules, word)


class Number(Kind[int]):
    def fits(self, word: str) -> bool:
        return bool(_NUMBER.fullmatch(plain_digits(word)))

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return values.whole_number(word, name)

    def load(self, stored: Stored, cast: Cast, sight: Sight) -> int:
        assert isinstance(stored, int)
        return stored


class Flag(Kind[bool]):
    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return values.flag(word, name)

    def load(self, stored: Stored, cast: Cast, sight: Sight) -> bool:
        return bool(stored)


def looks_like_dice(word: str) -> bool:
    """A number counts too."""
    word = plain_digits(word)
    if _DICE.fullmatch(word):
        with suppress(Mistyped):
            return parse_dice(word) is not None
    return bool(_NUMBER.fullmatch(word))


class Dice(Kind[Pool]):
    """Dice, or a plain number."""

    def fits(self, word: str) -> bool:
        return looks_like_dice(word)

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return str(parse_dice(word))

    def load(self, stored: Stored, cast: Cast, sight: Sight) -> Pool:
        return parse_dice(str(stored))


class Declared(Kind[Stored]):
    """A value of a type that a ruleset declares, with its choices."""

    def __init__(self, rule: values.Typed) -> None:
        self._rule = rule

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        if not word and self._rule.choices:
            raise Mistyped(f"{spaced(name)} is one of: {', '.join(self._rule.choices)}.")
        return values.stored(self._rule, word, name)

    def load(self, stored: Stored, cast: Cast, sight: Sight) -> Stored:
        return stored

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        return _plainly(self._rule.choices)


class Creatures(Kind[list[Creature]]):
    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        here = situation.site.creatures.values()
        return [self.select(part, situation) for part in who.parts(word, here, situation.sight)]

    def select(self, word: str, situation: Situation) -> str:
        _refuse_absent_handle(word, situation)
        try:
            return who.select(word, situation.site.creatures.values(), situation.sight)
        except who.Nobody:
            with suppress(Mistyped):
                return who.select(word, situation.renamed.values(), situation.sight)
            raise

    def load(self, stored: Stored, cast: Cast, sight: Sight) -> list[Creature]:
        return who.expand(strings(stored), cast, sight)

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        sight = situation.sight
        return (Completion(one.handle, sight.name(one)) for one in situation.site.creatures.values() if sight.sees(one))


def _refuse_absent_handle(word: str, situation: Situation) -> None:
    """The handle of a PC who is elsewhere is never read as the beginning of a name here."""
    lower, here, sight = word.casefold(), situation.site, situation.sight
    others = [site for site in situation.state.sites.values() if site.name != here.name]
    seen = (one for one in here.creatures.values() if sight.sees(one))
    if not others or any(lower in (one.handle, sight.name(one).casefold()) for one in seen):
        return
    for site in others:
        for one in site.creatures.values():
            if one.handle == lower and one.player and sight.sees(one):
                where = f"at {site.name}, not at {here.name}" if sight.gm else "at another site"
                raise who.Nobody(f"{sight.name(one)} is {where}.")


class OneCreature(Creatures):
    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        selection = super().parse(word, name, situation)
        if (count := len(self.load(selection, situation.site.creatures, situation.sight))) > 1:
            raise UserError(f"{quoted(word)} is {count} creatures, and this takes one.")
        return selection


class CreaturesOr(Creatures):
    """Creatures, or one of some words such as `site`. Those load as no creatures."""

    def __init__(self, *words: str) -> None:
        self._words = words

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        lower, here = word.lower(), situation.site.creatures.values()
        a_creature = any(situation.sight.sees(one) and one.title.lower() == lower for one in here)
        return lower if lower in self._words and not a_creature else super().parse(word, name, situation)

    def load(self, stored: Stored, cast: Cast, sight: Sight) -> list[Creature]:
        return super().load(stored, cast, sight) if isinstance(stored, list) else []

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        return (*super().candidates(situation, earlier), *_plainly(self._words))


class Travellers(Creatures):
    """Creatures of the site in view, or PCs wherever they are. They are loaded from the whole game."""

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        here, sight = situation.site.creatures, situation.sight
        party = {one.id: one for one in situation.state.everyone() if one.player}
        found = []
        for part in who.parts(word, here.values(), sight):
            try:
                _refuse_absent_handle(part, situation)
                found += who.find(part, here, sight)
            except who.Nobody as nobody:
                try:
                    found += who.find(part, party, sight)
                except who.Nobody:
                    raise nobody from None
        return [*dict.fromkeys(one.id for one in found)]

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        away = (one for one in situation.state.everyone() if one.player and one.id not in situation.site.creatures)
        return (*super().candidates(situation, earlier), *(Completion(one.handle, one.title) for one in away))


def _first_creature(situation: Situation, earlier: Values) -> Creature | None:
    """The one that the command begins with, if the seat may look into its things."""
    chosen = next((strings(value)[0] for value in earlier.values() if isinstance(value, list) and value), "")
    creature = situation.site.creatures.get(chosen)
    return creature if creature and (creature.player or situation.sight.knows([creature.id])) else None


class HeldItem(Text):
    """It is looked for only when the command runs, since each of several actors has items of its own."""

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        creature = _first_creature(situation, earlier)
        return _plainly(belongings.words_for(creature.items)) if creature else ()


class Belonging(HeldItem):
    """An item, or one of the creature's own abilities."""

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        creature = _first_creature(situation, earlier)
        own = [one for one in creature.abilities if not one.lent] if creature else []
        return (*super().candidates(situation, earlier), *_plainly(one.name for one in own))


class HeldAbility(Text):
    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        if (creature := _first_creature(situation, earlier)) is None:
            return ()
        ref = situation.world.ref(creature.id)
        return _plainly(dict.fromkeys([*belongings.abilities_of(ref), *belongings.items_of(ref)]))


class NewItem(Text):
    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        return _plainly(entry["name"] for entry in situation.rules.listed_items.values())


class Gift(NewItem):
    """An item, an ability or a feature."""

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        rules = situation.rules
        names = (name for name in abilities.to_give(rules) if name not in rules.abilities)
        others = _plainly([*names, *map(rules.effect_name, rules.features)])
        return (*super().candidates(situation, earlier), *others)


class Gear(NewItem):
    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return pick(word, items.catalogue(situation.rules), "item")


class KnownEffect(Text):
    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return effect_names.effect_named(situation.rules, word)

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        rules = situation.rules
        ids = rules.effects_to_give(secret_too=situation.sight.gm)
        return _plainly(id for id in ids if id not in rules.rare_effects)


class EffectOrMarker(KnownEffect):
    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        seen = situation.site.creatures.values() if situation.sight.gm else ()
        return effect_or_marker(situation.rules, word, seen, situation.forced)


def effect_or_marker(rules: Ruleset, word: str, creatures: Iterable[Creature], forced: bool) -> str:
    """A marker that one of these creatures has already is never taken for a slip."""
    marker, known = effect_names.marker_id(word), effect_names.common(rules)
    if (id := effect_names.exactly_or_marker(rules, word)) in rules.rare_effects:
        return id
    found = beginning_with(word, known)
    exact = any(fold(one) == fold(word) for one in found.values())
    if not exact and any(effect.id == marker for one in creatures for effect in one.effects):
        return marker
    usual = [id for id in found if rules.lists(id) and id not in rules.features]
    if not exact and len(usual) == 1:
        return usual[0]
    if exact and not forced and (longer := _cut_short(rules, word)):
        raise WaivableRefusal(f"{quoted(word)} is a feature's whole name. Did you mean {rules.effect_name(longer)}?")
    if found and (exact or len(found) == 1 or not forced):
        return pick(word, known, "effect")
    if not forced and (near := _slip_of(word, {name: id for name, id in known.items() if rules.lists(id)})):
        raise WaivableRefusal(f"No effect {quoted(word)}. Did you mean {rules.effect_name(near)}?")
    return marker


def _cut_short(rules: Ruleset, word: str) -> str | None:
    """The effect that may be meant, if a feature's name is also the beginning of that one's first word."""
    if effect_names.exactly_or_marker(rules, word) not in rules.features:
        return None
    usual = (id for id in rules.effects if rules.lists(id) and id not in rules.features)
    firsts = ((id, fold(rules.effect_name(id).partition(" ")[0])) for id in usual)
    return next((id for id, first in firsts if first != fold(word) and first.startswith(fold(word))), None)


def _slip_of(word: str, known: Mapping[str, str]) -> str | None:
    """Two letters are no slip in a very short word, or with another first letter: `raging` is not `facing`."""
    typed, near = fold(word), []
    for name, id in known.items():
        other = fold(name)
        most = 2 if len(typed) > 4 and typed[0] == other[0] else 1
        if abs(len(other) - len(typed)) <= most and (slips := slips_between(typed, other)) <= most:
            near.append((slips, id))
    return min(near)[1] if near else None


class ActiveEffect(Text):
    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        creature, rules = _first_creature(situation, earlier), situation.rules
        effects = creature.effects if creature else ()
        shown = (one for one in effects if situation.sight.gm or not (one.hidden or rules.effect_show(one.id) != "all"))
        return _plainly(dict.fromkeys(one.id for one in shown if not one.automatic))


class KnownSite(Text):
    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        called = situation.sight.site_names(situation.state)
        return pick(word, {own: name for name, own in called.items()}, "site")

    def candidates(self, situation: Situation, earlier: Values) -> Iterable[Completion]:
        return _plainly(situation.sight.site_names(situation.state).values())


class AnySite(KnownSite):
    """One that is new must be spelled out, so no beginning stands for an old one."""

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        return site_name(word, situation.state.sites)


class Destination(AnySite):
    """A new name that looks like a slip makes a site only if that is forced."""

    def parse(self, word: str, name: str, situation: Situation) -> Stored:
        sites = situation.state.sites
        if (site := site_name(word, sites)) in sites or situation.forced:
            return site
        first, *rest = site.casefold().split()
        if near := _site_meant(site, sites):
            raise WaivableRefusal(f"{quoted(site)} would be a new site. Did you mean {near}?")
        if rest and any(one.handle == first for one in situation.state.everyone()):
            raise WaivableRefusal(f"{quoted(site)} would be a new site. To send several, join them by commas: a,b")
        return site


def _site_meant(name: str, sites: Iterable[str]) -> str | None:
    """One whose name holds this one, or is a slip away. Rooms that differ in a number or a lone letter are no slips."""

    def labels(text: str) -> list[str]:
        return re.findall(r"\d+|\b\w\b", text.casefold())

    alike = {site: site for site in sites if labels(site) == labels(name)}
    holding = (site for site in alike if f" {name.casefold()}" in f" {site.casefold()}")
    return next(holding, None) or _slip_of(name, alike)


def site_name(word: object, existing: Iterable[str]) -> str:
    name = values.text(word, "A site's name", LONGEST_SITE_NAME)
    if not name or SEPARATOR in name or '"' in name:
        raise Mistyped(f"{quoted(name)} cannot name a site. Use letters, digits and spaces.")
    return next((site for site in existing if fold(site) == fold(name)), name)
