"""Reads the numbers in the usual prose of an action. What they mean in a game is up to its ruleset."""

import re
from collections.abc import Mapping, Sequence

from lwn_tui.formula.values import Table
from lwn_tui.importers.forms import plain
from lwn_tui.rules.values import LONGEST_TEXT

_NUMBERS = {word: at for at, word in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight"], 1)}
_NUMBERS |= {"once": 1, "twice": 2, "thrice": 3}
_COUNT = rf"\b(?P<count>{'|'.join(_NUMBERS)}|[1-9]\d?)\b"
_DICE = r"\d{0,3}d\d{1,3}(?: ?[+-] ?(?:\d{0,3}d)?\d{1,3}\b){0,4}"
_FEET = r"[ -]?(?:'|f(?:oo|ee)?t\b\.?)"
_NO_TYPE = r"(?!(?:damage|plus|and|or|points?|of|extra|to|on|if|per|each|for|in|x)\b)"
_AMOUNT = rf"(?:\d{{1,4}} ?\( ?(?P<dice>{_DICE}) ?\)|\(?\b(?P<bare>{_DICE})\)?|\b(?P<flat>\d{{1,4}})\b)"
_TYPED = rf"{_AMOUNT}(?: (?:points? of )?{_NO_TYPE}(?P<element>[a-z]+))?"

_TO_HIT = re.compile(r"([+-] ?\d{1,2}) to hit|\b(?:attack(?: roll)?|atk|to hit):? ([+-]\d{1,2})\b")
_BONUS_FIRST = re.compile(r"\W{0,2}?([+-]\d{1,2})\b(?! ?(?:to|bonus|on)\b)")
_DAMAGE = re.compile(rf"{_TYPED}(?: points?)?(?: of)? (?:damage|dmg)\b")
_DICE_ALONE = re.compile(rf"(?=\d{{1,4}} ?\(|\(?\b\d*d\d){_TYPED}")
_MORE_DAMAGE = re.compile(
    rf"(?P<choice>,? or [^.]{{0,120}}?)?,? (?:plus|(?(choice)plus|and)) {_TYPED}(?: or [a-z]+)? damage\b"
    r"(?! (?:if|at|when|on each|per)\b)"
)
_EACH_TURN = re.compile(r"\bat the (?:start|end) of")
_HEALS = re.compile(rf"\b(?:regains|heals|restores) {_AMOUNT} (?:hit points|hp)\b")
_TIMES = re.compile(r"(?:(?<![a-z])x ?([1-9]\d?)\b|^([1-9]\d?) ?x\b)")
_AREAS = (
    re.compile(
        rf"\b(?P<size>\d{{1,4}}){_FEET}(?:[ -]long)?(?:,? \d{{1,3}}{_FEET}[ -]wide)?[ -]"
        r"(?P<shape>cone|line|radius|sphere|burst|emanation)\b"
    ),
    re.compile(rf"\b(?P<shape>cone|line|radius)\b[a-z :]{{0,30}}?(?P<size>\d{{1,4}}){_FEET}(?! wide)"),
    re.compile(rf"\beach creature[a-z' ]{{0,60}}? within (?P<size>\d{{1,4}}){_FEET}(?P<shape>)"),
)
_SIMPLE = {
    "reach": re.compile(rf"\breach:? (\d{{1,3}}){_FEET}"),
    "range": re.compile(rf"\branged?:? (?:increment )?(\d{{1,4}})(?:{_FEET}| ?/ ?\d)"),
    "long": re.compile(rf"\branged?:? \d{{1,4}}(?:{_FEET})? ?/ ?(\d{{1,4}})"),
    "recharge": re.compile(r"\brecharges?:? (?:on )?(?:a )?([1-6])\b"),
}
_USES = re.compile(
    rf"{_COUNT} ?(?:x|times)? ?(?:/|per|a) ?(?P<per>day|scene|fight|encounter|combat|(?:short |long )?rest)\b(?! each)"
    r"|recharges? after a [a-z ]{0,20}rest"
)
_PERIODS = {"scene": "scene", "fight": "fight", "encounter": "fight", "combat": "fight"}
_SAVE = re.compile(r"\b([a-z]+) (?:check )?sav(?:e|ing throw)\b")
_MULTIATTACK = re.compile(r"multi[ -]?attack")


def action(title: str, text: str, not_damage: Sequence[str] = ()) -> Table:
    """The `title` is its name, with anything beside that. An amount of something that is `not_damage` is left alone."""
    title, text = (plain(one[:LONGEST_TEXT]).lower() for one in (title, text))
    for word in not_damage:
        text = re.sub(rf"\b{re.escape(word.lower())}\b", "_", text)
    both = f"{title} {text}"
    found = Table({key: int(hit[1]) for key, pattern in _SIMPLE.items() if (hit := pattern.search(both))})
    bonus = _TO_HIT.search(text) or (_DICE_ALONE.search(text) and _BONUS_FIRST.match(text))
    if bonus:
        found["to_hit"] = int((bonus[1] or bonus[2]).replace(" ", ""))
        if times := _TIMES.search(title) or _TIMES.match(text[bonus.end() :].lstrip(" ,(")):
            found["count"] = int(times[1] or times[2])
    elif area := next(filter(None, (pattern.search(text) for pattern in _AREAS)), None):
        found["area"] = f"{area['shape'] if area['shape'] in ('cone', 'line') else 'radius'}:{area['size']}"
    rest = _take_damage(found, text, bonus.end() if bonus else None)
    if "damage" not in found and (heals := _HEALS.search(text)):
        found["heals"], rest = _amount(heals), _HEALS.sub("", text, count=1)
    if uses := _USES.search(title) or _USES.match(text.lstrip("(")):
        found |= {"uses": _number(uses["count"] or "1"), "per": _PERIODS.get(uses["per"], "day")}
    found["saves"] = tuple(_SAVE.findall(text))
    found["half"] = "half" in text
    found["more_dice"] = bool(re.search(rf"\b{_DICE}", rest))
    return found


def _take_damage(found: Table, text: str, after_bonus: int | None) -> str:
    """Returns the rest of the text. An attack's damage is what comes before any save."""
    save = _SAVE.search(text, after_bonus) if after_bonus is not None else None
    start, end = after_bonus or 0, save.start() if save else len(text)
    candidates = [_DAMAGE.search(text, start, end), _DICE_ALONE.search(text, start, end) if after_bonus else None]
    first = min(filter(None, candidates), key=lambda hit: hit.start(), default=None)
    if first is None or (first.re is _DICE_ALONE and first["element"] in ("rounds", "turns", "minutes", "hours")):
        return text
    sentence = text[: first.start()].rpartition(". ")[2] + text[first.start() :].partition(". ")[0]
    if _EACH_TURN.search(sentence) and "hit:" not in sentence:
        return text
    amounts, end, choices = [_amount(first)], first.end(), ""
    while more := _MORE_DAMAGE.match(text, end):
        amounts.append(_amount(more))
        end, choices = more.end(), choices + (more["choice"] or "")
    found |= {"damage": "+".join(amounts), "element": first["element"]}
    return text[: first.start()] + choices + text[end:]


def _amount(found: re.Match[str]) -> str:
    return (found["dice"] or found["bare"] or found["flat"]).replace(" ", "")


def _number(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def is_multiattack(name: str) -> bool:
    return bool(_MULTIATTACK.match(name.lower()))


def counts(text: str, attacks: Sequence[str]) -> tuple[Mapping[str, int], bool]:
    """How often a Multiattack makes each of these attacks, and whether that is a guess: one choice among several."""
    text = plain(text[:LONGEST_TEXT]).lower()
    making = text[max(0, text.find("makes")) :]
    choice, *others = re.split(r"\b(?:or|also|alternatively|instead|replace|in place)\b", making, maxsplit=1)
    found = {name: times for name in attacks if (times := _times(name, choice) or _by_last_word(name, attacks, choice))}
    total = re.search(rf"{_COUNT} (?:[a-z]+ ){{0,2}}attacks", text)
    if not found and total and attacks:
        return {attacks[0]: _number(total["count"])}, len(attacks) > 1
    return found, bool(others) or not found or bool(total and _number(total["count"]) > sum(found.values()))


def _by_last_word(name: str, attacks: Sequence[str], text: str) -> int:
    """A Tail Stinger may be only "its stinger"."""
    word = name.rpartition(" ")[2]
    return _times(word, text) if word.isalpha() and sum(one.endswith(word) for one in attacks) == 1 else 0


def _times(name: str, text: str) -> int:
    noun = re.escape(plain(name).lower().split("(")[0].strip(" .").removesuffix("s")) + r"(?:e?s)?\b"
    for pattern in (
        rf"{_COUNT} (?:(?:[a-z]+ )?attacks? )?(?:with|using|to) (?:its|his|her|their|an?|the)? ?{noun}",
        rf"{_COUNT} {noun}",
        rf"\b{noun} {_COUNT}(?<=ce)",
    ):
        if hit := re.search(pattern, text):
            return _number(hit["count"])
    return 0
