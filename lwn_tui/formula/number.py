"""Numbers that remember what they were added up from."""

from functools import lru_cache

from lwn_tui.errors import UserError

LARGEST = 1_000_000_000

Secrets = frozenset[str]  # whose secrets something rests on: the GM's, or those of creatures, by id
PUBLIC: Secrets = frozenset()
Parts = tuple[tuple[int, str], ...]


def joined(some: Secrets, others: Secrets) -> Secrets:
    """Their union. Thousands of remembered values have the same few secrets, so they share the sets."""
    if others <= some:
        return some
    if not some:
        return others
    return _union(some, others) if len(some) + len(others) <= _FEW else some | others


_FEW = 4
_union = lru_cache(maxsize=1024)(frozenset[str].union)


@lru_cache(maxsize=1024)
def only(secret: str) -> Secrets:
    return frozenset([secret])


class Number(int):
    """A sum with its labelled parts. `secrets` says who may read the parts, as distinct from the total."""

    parts: Parts = ()
    secrets: Secrets = PUBLIC


def bounded(value: int) -> int:
    if not -LARGEST <= value <= LARGEST:
        raise UserError(f"That number is too large: the limit is {LARGEST:,}.")
    return value


def parts_of(value: int, label: str) -> Parts:
    if isinstance(value, Number):
        return tuple((amount, own or label) for amount, own in value.parts)
    return ((int(value), label),) if value else ()


def secrets_of(value: object) -> Secrets:
    return value.secrets if isinstance(value, Number) else PUBLIC


def explained(total: int, parts: Parts, secrets: Secrets = PUBLIC) -> Number:
    number = Number(total)
    number.parts = parts if len(parts) < 60 else ((total, ""),)
    number.secrets = secrets
    return number


def summed(left: int, left_label: str, right: int, right_label: str, sign: int = 1) -> Number:
    added = tuple((sign * amount, label) for amount, label in parts_of(right, right_label))
    secrets = joined(secrets_of(left), secrets_of(right))
    return explained(left + sign * right, parts_of(left, left_label) + added, secrets)


def spelled_out(value: int) -> str:
    """`15 (d20) + 3 skill − 2 tired`, or the bare number if that is all there is to say."""
    text = " ".join(
        f"{'−' if amount < 0 else '+'} {abs(amount)} {label}".strip() for amount, label in parts_of(value, "")
    )
    return text.removeprefix("+ ") or str(int(value))


def breakdown(value: int) -> str:
    """The parts, and their total if there are several."""
    if len(parts_of(value, "")) > 1:
        return f"{spelled_out(value)} = {int(value)}"
    return spelled_out(value)
