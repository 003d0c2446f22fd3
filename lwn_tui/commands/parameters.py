"""Parameters that many commands share."""

from lwn_tui.commands import kinds
from lwn_tui.commands.spec import Parameter
from lwn_tui.formula.dice import Pool

WHO = Parameter("who", kinds.Creatures())
ONE = Parameter("who", kinds.OneCreature())
COUNT = Parameter("count", kinds.Dice(), optional=True, label="N")
JUST_ONE = Pool((), 1)
