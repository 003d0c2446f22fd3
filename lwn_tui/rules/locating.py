"""Finds the entries of a ruleset that hold a rule that has failed in play."""

from collections.abc import Iterator, Sequence

from lwn_tui.rules.outline import Keys


def holding(data: object, texts: Sequence[str], keys: Keys = ()) -> Iterator[Keys]:
    """One formula stands by itself or in a text's braces. Several are the keys of one step."""
    if isinstance(data, dict) and len(texts) > 1:
        if {str(value).lower() for value in data.values()}.issuperset(text.lower() for text in texts):
            yield keys
    elif isinstance(data, str) and len(texts) == 1:
        (text,) = texts
        if data == text or f"{{{text}}}" in data or f"{{{text}:" in data:
            yield keys
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if key != "examples":
                yield from holding(value, texts, (*keys, key))
