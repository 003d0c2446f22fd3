"""Writes out a ruleset's short forms, so that everything after it meets one shape."""

from collections.abc import Callable

from lwn_tui.rules.ruleset import Data
from lwn_tui.rules.vocabulary import ABILITY_USED, USUAL_ATTACK
from lwn_tui.text import titled

_EMPTY: dict[str, object] = {"flag": False, "list": [], "dice": "0", "creature": "none"}
_TEXTS = ("text", "effect", "area", "changes")
_ARGUMENTS = {"target": "creature", "targets": "creatures"}


def expanded(data: Data) -> Data:
    """One file's data with each bare value made a table, ready to be merged key by key."""
    data = dict(data)
    _rewrite(data, "stats", lambda value: _boxed(value, "base"))
    _rewrite(data, "options", lambda value: _boxed(value, "default"))
    _rewrite(data, "fields", _fields)
    _rewrite(data, "effects", _effect)
    _rewrite(data, "actions", _action)
    _rewrite(data, "abilities", _ability)
    _rewrite(data, "examples", lambda value: _listed(value, "steps", lambda step: _boxed(step, "do")))
    if isinstance(data.get("actions"), dict):
        data["actions"] = {name.replace("-", "_"): action for name, action in data["actions"].items()}
    return data


def completed(data: Data) -> Data:
    """The merged data with what can be inferred filled in: types, names, and what `like` borrows."""
    tables = data["tables"] if isinstance(data.get("tables"), dict) else {}
    data = {key: _with_choices(value, tables) for key, value in data.items()}
    _rewrite(data, "fields", lambda fields: _values(fields, _field))
    _rewrite(data, "options", _typed)
    if isinstance(game := data.get("game"), dict) and game.get("health") is False:
        data["game"] = {**game, "health": ""}
    _rewrite(data, "effects", _effect_fields)
    for section in ("items", "abilities", "creatures"):
        if isinstance(entries := data.get(section), dict):
            data[section] = {id: _entry(id, entries) for id in entries}
    return _with_usual_attack(data)


def _with_usual_attack(data: Data) -> Data:
    """A procedure for rules that must make the game's attack, whichever action a later ruleset makes that."""
    game, actions, procedures = (data.get(section, {}) for section in ("game", "actions", "procedures"))
    if not all(isinstance(one, dict) for one in (game, actions, procedures)) or USUAL_ATTACK in actions:
        return data
    attack = str(game.get("attack", ""))
    step = (
        {"run": f"{attack}(actor, target)"}
        if _takes_a_target(actions.get(attack))
        else {"refuse": "There is no attack."}
    )
    return {**data, "procedures": {USUAL_ATTACK: {"args": ["actor", "target"], "steps": [step]}, **procedures}}


def _takes_a_target(action: object) -> bool:
    """And needs nothing more."""
    if not isinstance(action, dict) or not action.get("args") or not action.get("actor", True):
        return False
    return action["args"][0]["type"] == "creature" and all("default" in one for one in action["args"][1:])


def _with_choices(data: object, tables: Data) -> object:
    """`choices = "NAME"` stands for the entries, or the keys, of that table. In a step it is a formula already."""
    if isinstance(data, list):
        return [_with_choices(one, tables) for one in data]
    if not isinstance(data, dict):
        return data
    table = {key: value if key == "steps" else _with_choices(value, tables) for key, value in data.items()}
    named = tables.get(choices) if isinstance(choices := table.get("choices"), str) else None
    return {**table, "choices": list(named)} if isinstance(named, dict | list) else table


def _rewrite(data: Data, section: str, rewrite: Callable[[object], object]) -> None:
    if section in data:
        data[section] = _values(data[section], rewrite)


def _values(table: object, rewrite: Callable[[object], object]) -> object:
    return {name: rewrite(value) for name, value in table.items()} if isinstance(table, dict) else table


def _boxed(value: object, key: str) -> Data:
    return value if isinstance(value, dict) else {key: value}


def _fields(fields: object) -> object:
    return _values(fields, lambda value: _boxed(value, "default"))


def _listed(entry: object, key: str, rewrite: Callable[[object], object]) -> object:
    if not isinstance(entry, dict) or key not in entry:
        return entry
    values = entry[key] if isinstance(entry[key], list) else [entry[key]]
    return {**entry, key: [rewrite(value) for value in values]}


def _effect(effect: object) -> object:
    if isinstance(effect, str):
        return {"about": effect}
    if isinstance(effect, dict) and "fields" in effect:
        effect = {**effect, "fields": _fields(effect["fields"])}
    return _listed(effect, "modifies", lambda modifier: modifier)


def _effect_fields(effect: object) -> object:
    if isinstance(effect, dict) and "fields" in effect:
        return {**effect, "fields": _values(effect["fields"], _field)}
    return effect


def _action(action: object) -> object:
    action = _listed(action, "needs", lambda need: need if isinstance(need, dict) else _need(need))
    return _listed(action, "args", _argument)


def _ability(ability: object) -> object:
    """Its `steps` are those for the event of its being used."""
    if not isinstance(ability, dict) or "steps" not in ability or not isinstance(ability.get("on", {}), dict):
        return ability
    rest = {key: value for key, value in ability.items() if key != "steps"}
    return {**rest, "on": {**ability.get("on", {}), ABILITY_USED: {"steps": ability["steps"]}}}


def _need(condition: object) -> Data:
    return {"if": condition, "else": "That is not possible now."}


def _argument(argument: object) -> object:
    table = _boxed(argument, "name")
    kind = "text" if "choices" in table else _ARGUMENTS.get(str(table.get("name")), "number")
    return {"type": kind, **table}


def _typed(entry: object) -> object:
    if not isinstance(entry, dict) or "type" in entry:
        return entry
    default = entry.get("default")
    if isinstance(default, bool | list):
        return {**entry, "type": "flag" if isinstance(default, bool) else "list"}
    return {**entry, "type": "text"} if "choices" in entry else entry


def _field(entry: object) -> object:
    """A text field's default is the text itself; every other default is a formula."""
    entry = _typed(entry)
    if not isinstance(entry, dict):
        return entry
    if entry.get("type") in _TEXTS:
        return {**entry, "default": repr(entry.get("default", ""))}
    return {**entry, "default": entry.get("default", _EMPTY.get(str(entry.get("type")), 0))}


def _entry(id: str, entries: Data) -> object:
    """A `like` that leads nowhere, or round in a circle, is left in place for the checker to report."""
    entry, seen = entries[id], {id}
    if not isinstance(entry, dict):
        return entry
    entry = {"name": titled(id), **entry}
    while isinstance(like := entry.get("like"), str) and like not in seen and isinstance(entries.get(like), dict):
        seen.add(like)
        borrowed = {key: value for key, value in entries[like].items() if key != "synonym"}
        entry = {**borrowed, **{key: value for key, value in entry.items() if key != "like"}}
    return entry
