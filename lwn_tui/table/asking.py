"""Whose dice are real, and whether there is anyone to ask."""

import random
from enum import StrEnum
from typing import NamedTuple


class RealDice(StrEnum):
    """Whose rolls are asked for."""

    NONE = "none"
    PARTY = "party"
    ALL = "all"


class Asking(NamedTuple):
    """How an oracle comes by what it has not been told."""

    dice: random.Random
    interactive: bool  # there is someone to ask
    real_dice: RealDice
    spoken_for: tuple[str, ...] = ()  # in a replay, the cards that later steps drew, the soonest first
