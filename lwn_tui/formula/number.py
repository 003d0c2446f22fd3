"""Numbers that remember what they were added up from."""

from lwn_tui.errors import Refused

LARGEST = 1_000_000_000

Parts = tuple[tuple[int, str], ...]


class Number(int):
    """A sum with its labelled parts. `secrets` says who may read the parts, as distinct from the total."""

    parts: Parts = ()
    secrets: frozenset[str] = frozenset()


def bounded(value: int) -> int:
    if not -LARGEST <= value <= LARGEST:
        raise Refused(f"That number is too large: the limit is {LARGEST:,}.")
    return value


def parts_of(value: int, label: str) -> Parts:
    if isinstance(value, Number):
        return tuple((amount, own or label) for amount, own in value.parts)
    return ((int(value), label),) if value else ()


def secrets_of(value: object) -> frozenset[str]:
    return value.secrets if isinstance(value, Number) else frozenset()


def explained(total: int, parts: Parts, secrets: frozenset[str] = frozenset()) -> Number:
    number = Number(total)
    number.parts = parts if len(parts) < 60 else ((total, ""),)
    number.secrets = secrets
    return number


def summed(left: int, left_label: str, right: int, right_label: str, sign: int = 1) -> Number:
    added = tuple((sign * amount, label) for amount, label in parts_of(right, right_label))
    secrets = secrets_of(left) | secrets_of(right)
    return explained(left + sign * right, parts_of(left, left_label) + added, secrets)


def breakdown(value: int) -> str:
    """`15 (d20) + 3 skill − 2 tired = 16`, or the bare number if that is all there is to say."""
    parts = parts_of(value, "")
    text = " ".join(f"{'−' if amount < 0 else '+'} {abs(amount)} {label}".strip() for amount, label in parts)
    text = text.removeprefix("+ ")
    return f"{text} = {int(value)}" if len(parts) > 1 else text or str(int(value))
