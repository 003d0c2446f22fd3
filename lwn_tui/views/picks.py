"""What there is to choose from: for a list on the sheet, or for a step of the guide."""

from collections.abc import Iterator
from typing import NamedTuple

from lwn_tui.engine.abilities import to_give
from lwn_tui.engine.refs import UNSTORED, CreatureRef, EffectRef
from lwn_tui.engine.templates import command_text, in_words
from lwn_tui.formula.formula import Formula
from lwn_tui.formula.scope import Scope
from lwn_tui.formula.template import Template
from lwn_tui.formula.values import FormulaObject, Value
from lwn_tui.rules.characters import Catalogue, Choice, SheetList
from lwn_tui.rules.vocabulary import BLANK_ABILITY
from lwn_tui.state.models import Effect
from lwn_tui.text import spaced, titled
from lwn_tui.views import features
from lwn_tui.views.lens import Lens
from lwn_tui.views.menu_models import FormField
from lwn_tui.views.sheet_models import Pick


class Candidate(NamedTuple):
    one: Value  # as formulas see it
    pick: Pick


def of_list(lens: Lens, ref: CreatureRef, name: str) -> tuple[Pick, ...]:
    """Those that the rules bar come last."""
    found = (one.pick for one in _listed(lens, ref, lens.rules.sheet.lists[name]))
    return tuple(sorted(found, key=lambda pick: bool(pick.barred)))


def of_choice(lens: Lens, ref: CreatureRef, choice: Choice) -> list[Pick]:
    """What is barred keeps its place among a few, so that their digits hold still.

    Of a catalogue, what its list bars is left out, and what the choice itself bars comes last.
    """
    found = []
    for one, plain in _candidates(lens, ref, choice):
        scope = ref.scope.having(one=one)
        if not plain.barred and lens.value(choice.if_, scope, True):
            found.append(_described(lens, choice, scope, plain._replace(barred=_words(lens, choice.barred, scope))))
    return sorted(found, key=lambda pick: bool(pick.barred)) if choice.of or choice.list else found


def _candidates(lens: Lens, ref: CreatureRef, choice: Choice) -> list[Candidate]:
    if choice.list:
        return list(_listed(lens, ref, lens.rules.sheet.lists[choice.list]))
    if choice.of:
        return _catalogue(lens, ref, choice.of)
    if choice.among is None:
        return [Candidate(None, Pick("", ""))]
    among = lens.value(choice.among, ref.scope)
    return [Candidate(one, _plain(lens, one)) for one in among] if isinstance(among, tuple | dict) else []


def _plain(lens: Lens, one: Value) -> Pick:
    """The name of a field or stat brings its label and description."""
    rules = lens.rules
    declared = rules.fields.data.get(str(one)) or rules.stats.data.get(str(one)) or {}
    return Pick(declared.get("label") or titled(in_words(one)), "", declared.get("about", ""))


def _described(lens: Lens, choice: Choice, scope: Scope, pick: Pick) -> Pick:
    pick = pick._replace(
        name=titled(_text(lens, choice.name, scope)) or pick.name,
        about=_text(lens, choice.about, scope) or pick.about,
        note=_text(lens, choice.note, scope) or pick.note,
    )
    if choice.do is None:
        return pick
    line = lens.known(command_text, choice.do, scope) or ""
    if choice.do.text.endswith(" "):
        return pick._replace(line=line.rstrip(), asks=(FormField("", pick.name, "", required=True),))
    if not choice.do.text.endswith("="):
        return pick._replace(line=line)
    line, _, key = line.removesuffix("=").rpartition(" ")
    return pick._replace(line=line, asks=(FormField(key, lens.rules.label(key), "", required=True),))


def _text(lens: Lens, template: Template | None, scope: Scope) -> str:
    return lens.text(template, scope) if template else ""


def _words(lens: Lens, formula: Formula | None, scope: Scope) -> str:
    return in_words(lens.value(formula, scope) or "")


def _catalogue(lens: Lens, ref: CreatureRef, catalogue: Catalogue) -> list[Candidate]:
    """All of the game's, but for the abilities and features that it has and cannot have twice."""
    rules = lens.rules
    things: dict[str, FormulaObject]
    if catalogue == "features":
        had = {effect.id for _, effect in features.held(lens, ref) if not effect.rule.stacks}
        ids = (id for id in rules.features if id not in had and (lens.sight.gm or rules.effect_show(id) != "gm"))
        things = {id: EffectRef(ref, Effect(id, UNSTORED)) for id in sorted(ids, key=rules.effect_name)}
    elif catalogue == "abilities":
        had = {BLANK_ABILITY, *(one.now.kind for one in lens.public(ref.abilities) or ())}
        things = {id: lens.world.gear(id) for id in to_give(rules).values() if id not in had}
    else:
        things = {id: lens.world.gear(id) for id in rules.listed_items}
    return [Candidate(thing, _gift(lens, ref, id, thing)) for id, thing in things.items()]


def _gift(lens: Lens, ref: CreatureRef, id: str, thing: FormulaObject) -> Pick:
    line = f"give {ref.now.handle} {id}"
    if isinstance(thing, EffectRef):
        return Pick(lens.rules.effect_name(id), line, thing.rule.about)
    entry, fields = lens.rules.entry_of(id), lens.rules.item_fields
    given = ((key, value) for key, value in entry.items() if key in fields and fields[key].listed)
    numbers = ", ".join(spaced(key) if value is True else f"{spaced(key)} {in_words(value)}" for key, value in given)
    about = f"{entry.get('about', '')} {titled(numbers) if id in lens.rules.items else ''}"
    return Pick(entry["name"], line, about.strip(), entry.get("group", ""))


def _listed(lens: Lens, ref: CreatureRef, listing: SheetList) -> Iterator[Candidate]:
    new = [
        Candidate(one, pick._replace(asks=_needs(lens, one, listing)) if isinstance(one, EffectRef) else pick)
        for one, pick in _catalogue(lens, ref, listing.of)
        if isinstance(one, FormulaObject) and features.belongs(lens, ref, listing, one)
    ]
    for one, pick in (*new, *_next_ranks(lens, ref, listing)):
        scope = ref.scope.having(one=one)
        note = _text(lens, listing.note, scope) or pick.note
        yield Candidate(one, pick._replace(note=note, barred=_words(lens, listing.barred, scope)))


def _needs(lens: Lens, effect: EffectRef, listing: SheetList) -> tuple[FormField, ...]:
    """A list of set words begins as its default has it. One that is typed is asked for, like any other choice."""
    fields = effect.rule.fields
    return tuple(
        one for one in features.choices(lens, effect, listing) if fields[one.key].type != "list" or not one.options
    )


def _next_ranks(lens: Lens, ref: CreatureRef, listing: SheetList) -> Iterator[Candidate]:
    """Formulas see each of them as it would be, a rank higher."""
    for word, effect in features.held(lens, ref) if listing.rank else ():
        feature = features.feature(lens, word, effect, listing)
        if word and feature.rank < feature.top_rank and features.belongs(lens, ref, listing, effect):
            rank = feature.rank + 1
            raised = Effect(effect.id, UNSTORED, values={**effect.now.values, listing.rank: rank})
            name = f"{features.label(feature)}, {spaced(listing.rank)} {rank}"
            line = f"revise {ref.now.handle} {word} {listing.rank}={rank}"
            yield Candidate(EffectRef(ref, raised), Pick(name, line, effect.rule.about))
