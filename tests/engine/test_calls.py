"""Arguments by name, their defaults, records, and the functions that pass on or drop what a number carries."""

import pytest

RULES = """
[stats.scaled]
args = ["number", "by"]
base = "number * by"

[events]
poked = { args = ["target", "force"], writes = ["force"] }

[triggers.doubled]
on = "poked"
steps = [{ set = "event.force", to = "force * 2" }]

[procedures.weigh]
args = ["actor", "extra", "more"]
defaults = { extra = 1, more = "extra + 1" }
steps = [{ return = "record(open=100 * extra + more, armor=actor.ac)" }]
"""


def tell(play, steps, by=None):
    play.house(f"{RULES}\n[actions.try]\nsteps = [{steps}]")
    play.do("add A side=party", "add B ac=17", "invite ann A", "try B")
    return play.show(by)["log"][-1]


@pytest.mark.parametrize(
    ("call", "result"),
    [
        ("weigh(actor)", "102"),
        ("weigh(actor, 3)", "304"),
        ("weigh(actor, more=7)", "107"),
        ("weigh(more=0, actor=actor)", "100"),
    ],
)
def test_arguments_go_by_position_name_or_default(play, call, result):
    assert tell(play, f'{{ run = "{call}", into = "r" }}, {{ say = "{{r.open}}" }}') == result


def test_stats_and_events_take_arguments_by_name(play):
    steps = '{ emit = "poked(force=actor.scaled(by=3, number=2), target=actor)", into = "e" }, { say = "{e.force}" }'
    assert tell(play, steps) == "12"


@pytest.mark.parametrize(("seat", "told"), [(None, "102 17."), ("ann", "102.")])
def test_each_value_of_a_record_keeps_its_own_secrets(play, seat, told):
    assert tell(play, '{ run = "weigh(actor)", into = "r" }, { say = "{r.open}[ {r.armor}]." }', seat) == told


def test_a_record_chosen_by_a_secret_is_secret(play):
    steps = '{ let = "r", be = "record(n=1) if actor.ac > 15 else record(n=2)" }, { say = "It is[ {r.n}]." }'
    assert tell(play, steps, "ann") == "It is."


def test_secret_as_passes_on_a_secret(play):
    assert tell(play, '{ say = "It is[ {secret_as(5, actor.ac)}]." }', "ann") == "It is."


def test_total_drops_a_breakdown(play):
    steps = '{ let = "both", be = "total(actor.ac + actor.hp)" }, { say = "{both + 1:why}" }'
    assert tell(play, steps) == "27 both + 1 = 28"


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('run = "weigh(actor, mor=1)"', 'no argument "mor". Did you mean more?'),
        ('run = "weigh(actor, 1, extra=1)"', "given extra twice"),
        ('run = "weigh(extra=1)"', "also needs actor"),
        ('return = "actor.scaled(by=2)"', "also needs number"),
        ('return = "max(1, key=2)"', "go by position"),
        ('return = "record(1)"', "name=value"),
    ],
)
def test_a_wrong_call_fails_the_check(play, step, message):
    play.write("rulesets/house.toml", f'extends = "plain"\n{RULES}\n[actions.try]\nsteps = [{{ {step} }}]')
    assert message in play.refused("rules house")
