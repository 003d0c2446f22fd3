"""The types of what is built in: the properties of things, and the arguments and results of functions."""

from lwn_tui.rules.types import (
    A_CREATURE,
    A_LIST,
    A_NUMBER,
    A_PLACE,
    A_WORD,
    AN_AMOUNT,
    AN_EFFECT_ID,
    ANY,
    CREATURE,
    CREATURES,
    DICE,
    EFFECT,
    FLAG,
    ITEM,
    NUMBER,
    SOME_DICE,
    TABLE,
    TEXT,
    WITH_MEMBERS,
    Kind,
    Type,
    Want,
    list_of,
    of,
)

GLOBALS: dict[str, Type] = {
    **{"true": FLAG, "false": FLAG, "none": of(Kind.NONE), "creatures": CREATURES, "party": CREATURES},
    **{"fight": of(Kind.FIGHT), "option": of(Kind.OPTIONS), "scene": of(Kind.SCENE)},
}

# A built-in property that is not here may be anything.
PROPERTIES: dict[Kind, dict[str, Type]] = {
    Kind.CREATURE: {
        **dict.fromkeys(["name", "side"], TEXT),
        **dict.fromkeys(["player", "hidden", "acting", "acted", "down", "dead"], FLAG),
        **dict.fromkeys(["items", "abilities"], list_of(ITEM)),
        **{"effects": list_of(EFFECT), "allies": CREATURES, "foes": CREATURES},
    },
    Kind.ITEM: {
        **dict.fromkeys(["name", "kind", "group", "slot", "about"], TEXT),
        **{"holder": CREATURE, "effects": list_of(TEXT), "quantity": NUMBER, "is_ability": FLAG, "carrier": ITEM},
    },
    Kind.EFFECT: {
        **dict.fromkeys(["id", "name", "group"], TEXT),
        **{"tags": list_of(TEXT), "source": CREATURE, "bearer": CREATURE, "left": NUMBER},
    },
    Kind.FIGHT: {"active": FLAG, "lull": FLAG, "round": NUMBER, "time": NUMBER, "acting": CREATURE},
    Kind.NUMBER: {"natural": NUMBER | TEXT, "faces": list_of(NUMBER | TEXT), "burst": NUMBER},
}

# What each takes, and gives. A function that is not here may take and give anything.
FUNCTIONS: dict[str, tuple[tuple[Want, ...], Type]] = {
    **dict.fromkeys(["abs", "total"], ((A_NUMBER,), NUMBER)),
    **dict.fromkeys(["div_up", "div_down"], ((A_NUMBER, A_NUMBER), NUMBER)),
    **dict.fromkeys(["any", "all"], ((A_LIST,), FLAG)),
    **dict.fromkeys(["lowest", "highest", "average"], ((SOME_DICE,), NUMBER)),
    **dict.fromkeys(["edge", "explode", "repeat"], ((SOME_DICE, A_NUMBER), DICE)),
    **dict.fromkeys(["within", "cube"], ((A_PLACE, A_NUMBER), CREATURES)),
    **dict.fromkeys(["cone", "line"], ((A_PLACE, A_PLACE, A_NUMBER), CREATURES)),
    "clamp": ((A_NUMBER, A_NUMBER, A_NUMBER), NUMBER),
    "sum": ((A_LIST,), NUMBER),
    "len": ((WITH_MEMBERS,), NUMBER),
    "count": ((A_NUMBER, A_NUMBER), list_of(NUMBER)),
    "band": ((A_LIST, A_NUMBER), ANY),
    **dict.fromkeys(["successes", "botches"], ((SOME_DICE,), DICE)),
    **dict.fromkeys(["drawn", "undrawn"], ((A_WORD,), list_of(ANY))),
    "dice": ((A_NUMBER, AN_AMOUNT), DICE),
    "pool": ((SOME_DICE,), DICE),
    "chance": ((SOME_DICE, A_NUMBER), NUMBER),
    "has": ((A_CREATURE, AN_EFFECT_ID), FLAG),
    "effect_of": ((A_CREATURE, AN_EFFECT_ID), EFFECT),
    "from_markers": ((A_CREATURE, A_WORD), NUMBER),
    "hears": ((A_CREATURE, A_WORD), FLAG),
    "item": ((A_WORD,), ITEM),
    "title": ((A_WORD,), TEXT),
    "distance": ((A_PLACE, A_PLACE), NUMBER),
    "walled": ((A_PLACE, A_PLACE), FLAG),
    "ground": ((A_PLACE,), TEXT),
    "area": ((A_WORD,), TABLE),
    "covered": ((A_WORD, A_PLACE, A_PLACE), CREATURES),
    "record": ((), TABLE),
}
