"""Which entries of a list a search finds, the likeliest first."""

import re
from collections.abc import Sequence

from lwn_tui.views.menu_models import MenuItem


def ranked(query: str, items: Sequence[MenuItem], names: Sequence[str]) -> list[int]:
    """Indexes: names that begin with the query, then those that hold it, its words in `about`, or its letters."""
    query = query.casefold().strip().removeprefix("the ")
    if not query:
        return list(range(len(items)))
    letters = query.replace(" ", "")
    scattered = re.compile("".join(f"[^{re.escape(letter)}]*+{re.escape(letter)}" for letter in letters)).match
    tiers: list[list[int]] = [[], [], [], []]
    words = query.split()
    for at, (item, name) in enumerate(zip(items, names, strict=True)):
        if query in name:
            tiers[0 if name.startswith(query) else 1].append(at)
        elif item.about and all(
            word in f"{name} {item.group} {item.about} {item.keywords}".casefold() for word in words
        ):
            tiers[2].append(at)
        elif scattered(name) or item.group.startswith(query):
            tiers[3].append(at)
    tiers[0].sort(key=lambda at: len(items[at].name) != len(query))
    return [at for tier in tiers for at in tier]
