"""Three games unlike the shipped ones: their dice, cards, health, orders and screens."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import Deck, Die, d

from lwn_tui.client import report
from lwn_tui.odds.action import Estimate
from lwn_tui.store.records import Attempt
from lwn_tui.table import submit, trial
from lwn_tui.views.models import Band
from lwn_tui.web.page import Page
from lwn_tui.web.taps import Tap, Wish
from tests.keys import Keys
from tests.play import FIXTURES, Play

KERNELS = FIXTURES / "kernels"


def kernel(play, name, *lines, house=""):
    play.write(f"rulesets/{name}.toml", (KERNELS / f"{name}.toml").read_text(encoding="utf-8"))
    if house:
        play.house(house, extends=name)
    else:
        play.do(f"rules {name}")
    play.do(*lines)


def places(play, by=None):
    return [(turn.member.name, turn.member.place) for turn in play.seat(by).view().turns]


def ticks(play):
    return [(turn.member.name, "▶" if turn.acting else "✓" if turn.done else "") for turn in play.gm.view().turns]


def turns(play, count):
    """Who acts now, and after each `next`."""
    names = [play.moment()[1]]
    for _ in range(count - 1):
        play.do("next")
        names.append(play.moment()[1])
    return names


def odds(play, line):
    game, (_, command) = play.table.game, submit.understand(play.gm.seat, line)
    estimate = Estimate(game.rules, game.state, "main", trial.work_of(game, Attempt("", command), game.inputs({})))
    list(estimate)
    assert estimate.odds.exact
    return estimate.odds


def page_of(play, seat, tab="order"):
    return " ".join(piece for part in Page(play.seat(seat), tab).render().parts.values() for piece in part)


@pytest.mark.parametrize("name", ["dust", "neon", "spotlight"])
def test_it_passes_its_check_and_its_examples(lwn, name):
    lwn("check", str(KERNELS / f"{name}.toml"))


@pytest.mark.parametrize("name", ["dust", "neon", "spotlight"])
def test_a_fight_can_be_simulated(play, lwn, name):
    kernel(play, name, "add 5 Hero side=party", "add Thug")
    assert "100%" in lwn("odds", "--fights", 20)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('turns.deck = "actoin"', "Did you mean action?"),
        ('using.summary.odd = { txet = "x" }', "Did you mean text?"),
        ("turns.timed = true", "both deck and timed"),
        ("turns.wait = 2", "nothing without timed"),
        ("decks.none = {}", "from 1 to 500 cards"),
        ('decks.alike.cards = ["K♥", "kh"]', "so is another card"),
        ("decks.odd.cards = [1.5]", "a whole number"),
        ('dice.odd = [1, "Two words"]', "list its faces"),
        ("dice.odd = []", "from 1 to 100"),
        ("dice.shaken = [1]", "already a table or an effect"),
        ('actions.x.steps = [{ draw = "c", from = "tarot" }]', 'no deck "tarot"'),
        ("stats.x = \"len(drawn('tarot'))\"", "no deck 'tarot'"),
        ('actions.x.steps = [{ delay = "actor", by = "d6" }]', "needs a number"),
        ('triggers.reshuffle.on = ["round_end", "rond_start"]', "Did you mean round_start?"),
        ('game.severity.fit = "green"', "well"),
        ('screens.mine.title = "Mine"', 'kind = "list" or "track"'),
        ('screens.mine.kind = "track"', "needs position"),
        ('screens.mine = { kind = "list", position = 1 }', "a list has no position"),
        ('screens.mine = { kind = "list", each = "one in self.itmes" }', "Did you mean items?"),
        ('screens.mine = { kind = "list", keys = [{ key = "n", label = "x", do = "next" }] }', "its key is one of"),
        ("".join(f'screens.s{n}.kind = "list"\n' for n in range(5)), "only 4 screens"),
    ],
)
def test_a_mistake_in_a_kernel_is_named(play, lwn, text, message):
    kernel(play, "dust")
    assert message in lwn("check", play.write("rulesets/house.toml", f'extends = "dust"\n{text}'), status=1)


# Cards


def test_a_deck_deals_each_card_once_and_then_is_shuffled(play):
    kernel(play, "dust", "add Ann")
    cards = Counter(play.do("cut Ann").split("cuts ")[1].split(",")[0] for _ in range(54))
    assert (len(cards), cards["Joker"]) == (53, 2)
    assert "run out" in play.do("cut Ann")
    assert len(play.site.drawn["action"]) == 1


def test_more_creatures_than_cards_are_all_dealt_in(play):
    kernel(play, "dust", "add 60 Bandit", "start")
    assert len({card for _, card in places(play)}) == 53


def test_odds_count_the_cards_that_are_left_and_a_player_gets_none(play):
    kernel(play, "dust", "add Ann side=party", "invite ann Ann", "cut Ann dice=2h", "cut Ann dice=joker")
    assert odds(play, "cut Ann").chance == Deck({True: 12, False: 40}).deal(1).sum().probability(1)
    assist = play.seat("ann").assist
    assert not any(assist.settle("cut Ann", assist.preview("cut Ann")))


def test_a_preview_draws_nothing(play):
    kernel(play, "dust", "add Ann")
    assert play.gm.assist.preview("cut Ann").text == "draws a card"
    assert "cuts Q♥, and wins" in play.gm.assist.preview("cut Ann dice=qh").text
    assert play.site.drawn == {}


def test_cards_are_undone_redone_stored_and_saved(play):
    kernel(play, "dust", "add 3 Bandit", "start")
    dealt, drawn = places(play), play.site.drawn
    play.do("undo")
    assert play.site.drawn == {}
    play.do("redo", "save night")
    play.reopen()
    assert (places(play), play.site.drawn) == (dealt, drawn)
    play.do("next", "next", "next", "load night")
    assert (places(play), play.site.drawn) == (dealt, drawn)


def test_an_amendment_keeps_every_card_and_deals_new_ones_from_the_rest(play):
    kernel(play, "dust", "add 20 Bandit", "start", *["cut b1"] * 10)
    dealt, cut = set(places(play)), play.site.drawn["action"][20:]
    play.do("amend -12 add 44 Bandit")
    assert dealt < set(places(play))
    assert play.site.drawn["action"][44:] == cut
    assert max(Counter(card for card in play.site.drawn["action"] if card != "Joker").values()) == 1


def test_an_amendment_can_name_another_card(play):
    kernel(play, "dust", "add Ann", "cut Ann dice=2c")
    assert play.gm.log.steps(1)[0].dice == "2c"
    play.do("amend -1 dice=ah")
    assert play.site.drawn == {"action": ("A♥",)}


def test_real_cards_are_asked_of_their_players_at_once(play):
    kernel(play, "dust", "add Ann side=party", "add Bo side=party", "invite ann Ann", "invite bo Bo")
    play.do("dice party", "start")
    assert play.question("bo") == "Bo: initiative, which card?"
    assert "no card" in play.refused("answer zz", by="bo")
    assert "has no 7" in play.refused("answer 7", by="bo")
    play.do("answer 10♦", by="bo")
    Keys(play, "ann").press("qs\n")
    assert places(play) == [("Ann", "Q♠"), ("Bo", "10♦")]


def test_a_real_card_that_the_tracker_dealt_is_believed_and_only_the_gm_is_told(play):
    kernel(play, "dust", "add Ann side=party", "add Spy hidden=true", "invite ann Ann", "init Spy kh", "init Ann ac")
    assert play.do("cut Ann dice=kh", by="ann") == "ann typed the dice. Ann cuts K♥, and wins."
    assert "K♥ had been drawn already." in play.log()


def test_players_see_the_cards_on_the_table_and_nothing_of_the_deck(play):
    kernel(play, "dust", "add Ann side=party", "add Bandit", "add Spy hidden=true", "invite ann Ann")
    play.do("start dice=as,9d,3h")
    assert places(play, "ann") == [("Ann", "A♠"), ("Bandit", "9♦")]
    assert play.creature("Bandit", by="ann")["card"] == "9♦"
    assert "51 cards" in Keys(play).text
    for shown in (Keys(play, "ann").text, page_of(play, "ann"), report.text(play.seat("ann"))):
        assert "9♦" in shown
        assert "3♥" not in shown
        assert "cards" not in shown


def test_a_shuffle_as_the_fight_starts_leaves_out_the_cards_just_dealt(play):
    house = '[triggers.fresh]\non = "fight_start"\nsteps = [{ shuffle = "action" }]'
    kernel(play, "dust", "add Ann", "cut Ann dice=2c", "start dice=5d", house=house)
    assert play.site.drawn == {"action": ("5♦",)}


def test_numbered_cards_can_act_lowest_first(play):
    house = '[decks.ten]\ncards = [1, 2, 3, 10]\n[turns]\ndeck = "ten"\nlowest_first = true'
    kernel(play, "dust", "add A", "add B cool_head=yes", "dice results", "start dice=3,10,2", house=house)
    assert places(play) == [("B", "2"), ("A", "3")]


# Dice


def test_odds_of_fate_dice_and_of_successes_agree_with_icepool(play):
    kernel(play, "spotlight", "add Zed fight=3", "add Thug")
    fate = 4 @ Die([-1, 0, 1])
    assert odds(play, "attack Zed Thug").chance == (fate + 3 - fate - 1).probability(">", 0)
    kernel(play, "neon", "add Kit guns=7", "add Guard dodge=3")
    net = 7 @ Die([-1, 0, 0, 0, 1, 1]) - 3 @ (d(6) >= 5)
    found = odds(play, "fire Kit Guard")
    assert found.chance == Fraction(net.probability(">", 0))
    assert found.harm == pytest.approx(float(net.map(lambda hits: hits + 2 if hits > 0 else 0).mean()))


@pytest.mark.parametrize("answer", ["++-+", "+ + - +", "1,1,-1,1", "2", "+2", "r3", "f++-+"])
def test_fate_dice_are_typed_as_they_lie(play, answer):
    kernel(play, "spotlight", "add Zed side=party", "add Thug", "dice party", "attack Zed Thug dice=")
    assert play.question() == "Zed: effort, 4dF + 1?"
    play.do(f'answer "{answer}"')
    assert play.gm.log.steps(1, rolls=True)[0].story[0].text.endswith("= 3 (typed)")


def test_a_pool_is_typed_as_its_faces_or_its_successes(play):
    kernel(play, "neon", "add Kit", "add Guard", "dice all", "fire Kit Guard")
    assert "cannot come to 6" in play.refused("answer 6")
    play.do("answer 3", "answer 6 2")
    assert play.value("Guard", "damage") == 4
    play.do("amend -2 add Guard monitor=9")
    assert play.value("Guard", "damage") == 4


def test_worded_faces_are_typed_and_replayed(play):
    kernel(play, "neon", "add Kit side=party", "dice party", "push Kit")
    assert play.question() == "Kit: sirens, 2dAlarm=(siren)?"
    Keys(play).press("siren\nquiet\n")
    play.reopen()
    play.do("amend -2 add Kit side=party guns=1")
    assert "Kit pushes on: siren, quiet." in play.log()
    assert "(2dAlarm: camera, quiet)" in play.do("roll 2dAlarm dice=camera,quiet")
    assert "no card or face" in play.refused("push Kit dice=sirne")


def test_fate_dice_need_no_ruleset(play):
    assert "(4dF: +, −, 0, +) + 2 = 3" in play.do("roll 4dF+2 dice=+-0+")
    assert "= 2" in play.do("roll 3d6>=5 dice=5,6,1")


# Health


def test_wounds_count_up_everywhere(play):
    kernel(play, "dust", "add Ann side=party wounds=1", "add Bandit wound_limit=2", "invite ann Ann")
    assert play.gm.assist.preview("hit Ann 9").text == "Ann: 1 → 2 Wounds"
    assert play.value("Ann", "wound_limit") == 4
    assert "at most 4" in play.refused("set Ann wounds=5")
    for shown in (Keys(play).text, Keys(play, "ann").text, page_of(play, "ann"), report.text(play.gm)):
        assert "●○○○ 1/4" in shown
    assert play.show()["health"] == {"kind": "wounds", "value": "wounds", "max": "wound_limit"}


def test_a_games_own_word_for_health_has_its_own_colour(play):
    kernel(play, "dust", "add Ann side=party", "add Bandit wound_limit=4", "invite ann Ann")
    seen = []
    for wounds in (0, 1, 3):
        play.do(f"set Bandit wounds={wounds}")
        row = play.seat("ann").details.row("b1")
        seen.append((row.condition, row.band, row.picture))
    assert seen == [("fit", Band.WELL, ""), ("wounded", Band.HURT, ""), ("wounded", Band.HURT, "")]


def test_boxes_are_ticked_one_by_one(play):
    kernel(play, "spotlight", "add Zed side=party", "invite zed Zed", "hit Zed 2")
    assert "□■□" in Keys(play).text
    assert "□■□" in page_of(play, "zed", "sheet")
    assert "does not say what heal does" in play.refused("heal Zed 1")
    assert "is at □□■ Stress, not □■□" in play.do("amend -1 hit Zed 3")
    play.do("scene")
    assert "□□□" in Keys(play).text


def test_a_game_may_have_no_health(play):
    play.write("rulesets/talk.toml", "[game]\nhealth = false\n[fields.creature]\nwit = 2")
    play.do("add Old hp=5", "rules talk carry", "add Ann side=party", "add Duke", "invite ann Ann", "start")
    assert "does not say what hit does" in play.refused("hit Duke 3")
    assert (play.show()["health"], play.creature("Duke")["condition"]) == (None, "")
    for keys in (Keys(play, size=(120, 30)), Keys(play, "ann")):
        for screen in "15681":
            keys.press(screen)
            assert not any(word in keys.text for word in ("None", "HP", "hurt"))
    assert "<progress" not in page_of(play, "ann")


# Orders


def test_a_pick_marks_the_one_that_it_picked(play):
    last = "[c for c in creatures if not c.acted][-1]"
    play.house(f'[turns]\npick = "last"\n[procedures.last]\nsteps = [{{ return = "{last}" }}]')
    play.abc()
    play.do("next")
    assert ticks(play) == [("C", "✓"), ("B", "▶"), ("A", "")]
    assert turns(play, 4) == ["B", "A", "C", "B"]


def test_a_pick_of_the_same_one_still_ends_the_round_and_ticks_nobody_else(play):
    play.house('[turns]\npick = "same"\n[procedures.same]\nsteps = [{ return = "creatures[2]" }]')
    play.abc()
    play.do("next", "next")
    assert (play.moment(), ticks(play)) == ((1, "C"), [("C", "▶"), ("A", ""), ("B", "")])
    play.do("next")
    assert play.moment() == (2, "C")


def test_what_a_round_deals_as_it_starts_orders_that_round(play):
    deal = '{ each = "c in creatures", then = [{ roll = "r", dice = "d20" }, { set = "c.card", to = "r" }] }'
    play.house(
        '[fields.creature]\ncard = 0\n[turns]\ninitiative = "self.card"\nreroll = true\n'
        f'[triggers.deal]\non = "round_start"\nsteps = [{deal}]'
    )
    play.do("add A", "add B", "start dice=3,9")
    assert places(play) == [("B", "9"), ("A", "3")]
    play.do("next", "next dice=12,4")
    assert (play.moment(), places(play)) == ((2, "A"), [("A", "12"), ("B", "4")])


def test_a_timed_order_shows_when_each_acts_next(play):
    kernel(play, "neon", "add Kit side=party", "add Guard", "add Dog", "invite kit Kit", "start dice=1,2,6")
    play.do("fire Kit Dog dice=t0,t0")
    assert places(play, "kit") == [("Kit", "8"), ("Guard", "4"), ("Dog", "8")]
    play.do("next", by="kit")
    assert ticks(play) == [("Guard", "▶"), ("Kit", ""), ("Dog", "")]
    play.do("add Cop dice=1", "hit Dog 8", "next")
    assert places(play) == [("Guard", "6"), ("Cop", "7"), ("Kit", "8"), ("Dog", "8")]
    assert "tick 6" in Keys(play, "kit").text
    assert "tick 6" in page_of(play, "kit")


def test_in_a_timed_order_the_revived_catch_up_and_the_stunned_wait(play):
    kernel(play, "neon", "add A", "add B", "start dice=1,2", "hit B 8")
    assert turns(play, 4) == ["A"] * 4
    play.do("heal B 1", "next")
    assert places(play) == [("B", "9"), ("A", "11")]
    play.do("cond A stunned")
    assert turns(play, 3) == ["B"] * 3
    play.do("cond B stunned")
    assert "Nobody can act." in play.do("next")


def test_next_side_stops_when_all_in_a_timed_order_are_dead(play):
    kernel(play, "neon", "add A", "add B", "start", "hit all 99", "next")
    assert play.do("next side") == "Nobody can act."


def test_a_turn_that_was_put_off_resumes_though_its_time_is_spent(play):
    kernel(play, "neon", "add A", "add B", "add C", "start dice=1,2,3", "fire A B dice=t0,t0", "go C")
    assert turns(play, 3) == ["C", "A", "B"]


def test_time_may_count_down_and_be_rolled_again(play):
    play.house('[turns]\ntimed = true\nwait = 3\nreroll = true\nround_ends = "self.initiative <= 0"')
    play.do("add A", "add B", "start dice=8,4")
    assert turns(play, 5) == ["A", "A", "B", "A", "B"]
    play.do("next dice=2,17")
    assert (play.moment(), places(play)) == ((2, "B"), [("B", "17"), ("A", "2")])


def test_the_actor_chooses_who_is_next(play):
    kernel(play, "spotlight", "add Zed side=party", "add Thug", "add Boss", "add Spy hidden=true", "invite zed Zed")
    play.do("start")
    assert (play.question(), play.question("zed")) == ("Who goes first in round 1?", None)
    play.do("answer z")
    play.do("next", by="zed")
    assert play.seat("zed").view().questions[0].choices == ("t1", "b1")
    assert "Answer the question" in play.refused("next Thug")
    play.do("answer Boss", by="zed")
    assert ticks(play) == [("Zed", "✓"), ("Boss", "▶"), ("Thug", ""), ("Spy", "")]
    play.do("next Spy")
    assert play.show("zed")["turn"] == "Boss"
    play.do("next", "next", "answer t", "amend -1 next Zed")
    assert play.moment() == (2, "Zed")
    play.do("next Thug", by="zed")
    assert play.moment() == (2, "Thug")


def test_the_choice_may_be_narrowed_and_initiative_may_open(play):
    house = '[turns]\ninitiative = "self.fight"\nmay_follow = "other.side != self.side"'
    kernel(play, "spotlight", "add A side=party", "add B side=party fight=4", "add C", "start", house=house)
    assert "only to C" in play.refused("next A")
    assert turns(play, 3) == ["B", "C", "A"]


def last_to_act(play, *hidden, house=""):
    """Zed, the last whom players see, is acting."""
    kernel(play, "spotlight", "add Zed side=party", "add Thug", "add Boss", "invite zed Zed", house=house)
    play.do(*(f"add {name} hidden=true" for name in hidden), "start", "answer Thug", "next Boss", "next Zed")


@pytest.mark.parametrize("house", ["", "turns.may_follow = \"other.name != 'Thug' or fight.round == 1\""])
@pytest.mark.parametrize(
    "lines",
    [
        [("next", "zed"), ("answer Boss", "zed")],
        [("next", None), ("answer Boss", "zed")],
        [("next Boss", "zed")],
        [("next Zed", "zed")],
        [("hit Thug 9", None), ("next", "zed"), ("answer Zed", "zed")],
    ],
)
def test_a_player_ends_the_round_alike_whether_or_not_hidden_ones_are_left(play, tmp_path, lines, house):
    twin = Play(tmp_path / "twin")
    last_to_act(play, "Spy", "Mole", house=house)
    last_to_act(twin, house=house)
    seen = []
    for table in (play, twin):
        told = []
        for line, by in lines:
            reply = table.do(line, by=by)
            told.append((by and reply, table.show("zed")))
        seen.append((told, Keys(table, "zed").text))
    assert seen[0] == seen[1]
    assert turns(play, 3) == ["Spy", "Mole", twin.moment()[1]]
    assert Keys(play, "zed").text == Keys(twin, "zed").text
    twin.table.close()


def test_a_hidden_one_that_was_left_behind_loses_no_turn_and_the_opener_begins_once(play):
    last_to_act(play, "Spy", house='triggers.up = { on = "turn_start", steps = [{ say = "{self} is up." }] }')
    assert "Spy still has its turn of round 1." in play.do("next Boss")
    play.reopen()
    play.do("reveal Spy", "next", "next Spy", "next Zed", "next")
    begun = [line.split()[0] for line in play.log() if line.endswith(" is up.")]
    assert begun == ["Thug", "Boss", "Zed", "Boss", "Spy", "Spy", "Zed", "Thug"]


def test_the_gm_may_still_give_a_hidden_one_the_last_turn_or_remove_one_that_is_owed(play):
    last_to_act(play, "Spy", "Mole")
    play.do("next Spy")
    assert play.moment() == (1, "Spy")
    play.do("undo", "next Boss", "remove Mole", "remove Spy")
    assert play.moment() == (2, "Boss")


def test_a_hidden_foe_does_not_narrow_a_players_choice(play):
    house = 'turns.may_follow = "other.side != self.side"'
    kernel(play, "spotlight", *(f"add {name} side=party" for name in "ABC"), "add Spy hidden=true", house=house)
    play.do("invite ann A", "start", "answer A")
    play.do("next", by="ann")
    assert play.seat("ann").view().questions[0].choices == ("b", "c")


def test_nobody_is_chosen_in_other_games(play):
    play.abc()
    assert "go WHO" in play.refused("next C")


# Screens


def test_a_track_has_its_own_keys_in_the_terminal_and_the_browser(play):
    kernel(play, "neon", "add Kit side=party", "add Guard depth=3", "add Spy hidden=true", "invite kit Kit")
    keys = Keys(play, "kit")
    keys.press("3<up>")
    assert play.value("Kit", "depth") == 1
    rungs = {
        line.split("┤")[0].strip("│ "): line.split("┤")[1].split() for line in keys.text.splitlines() if " ┤ " in line
    }
    assert [rungs[name][:-1] for name in ("Vault", "Lobby", "Street")] == [["Guard"], ["Kit", "guns", "5"], []]
    shown = page_of(play, "kit", "own:building")
    assert ('data-subject="withdraw k"' in shown, "Spy" in shown, shown.count("guns 5")) == (True, False, 1)


def test_a_list_of_things_gives_each_row_its_keys(play):
    kernel(play, "spotlight", 'add Zed side=party aspects="Quick temper,Owes the duke"', "invite zed Zed")
    keys = Keys(play)
    keys.press("3<down>i")
    assert play.log()[-1] == "Zed invokes Owes the duke."
    assert "Fate points: 2" in keys.text
    page = Page(play.seat("zed"), "own:aspects")
    page.take(Tap(1, page.render().facts["version"], Wish.GIVE, 'invoke z "Quick temper"', {}))
    assert "Fate points: 1" in "".join(page.render().parts["main"])


def test_a_column_with_no_width_shows_its_label_and_a_list_uses_its_spare_room(play):
    column = 'columns = [{ label = "Troubles", text = "{self.aspects}" }]'
    house = f"screens.cast.{column}\nscreens.initiative.{column}"
    kernel(play, "spotlight", 'add Zed aspects="Owes the duke a favour"', f"add Boss aspects={'x' * 99}", house=house)
    assert "Troubles" in Keys(play).text
    shown = Keys(play).press("4")
    assert ("Owes the duke a favour" in shown, "xxx…" in shown) == (True, True)


def test_show_says_what_a_die_a_deck_and_a_screen_are(play, lwn):
    kernel(play, "dust")
    kernel(play, "neon", house='screens.building = { title = "Tower", gm = true }')
    assert "action  From 2♣ up to Joker, 54 in all." in lwn("rulesets", "show", "dust")
    listing = lwn("rulesets", "show", "house")
    assert "alarm  Its faces are quiet, quiet, quiet, camera, camera and siren." in listing
    assert 'building "Tower"  A track, for the GM alone.' in listing


def test_a_screen_can_be_the_gms_alone(play):
    kernel(
        play, "spotlight", "add Zed side=party", "add Boss fight=4", "invite zed Zed", house="screens.cast.gm = true"
    )
    keys = Keys(play)
    keys.press("4")
    assert keys.text.index("Boss  +4") < keys.text.index("Zed   +1")
    assert "Cast" not in Keys(play, "zed").text + page_of(play, "zed", "own:cast")
    assert play.seat("zed").maps.own_screen("cast", "z") is None


def test_no_key_is_hinted_that_the_game_has_no_rule_for(play):
    kernel(play, "spotlight", "add Zed side=party", "add Thug")
    hints = Keys(play).text.splitlines()[-1]
    assert "damage" in hints and "heal" not in hints


def test_more_cards_for_initiative_than_the_limit_are_refused(play):
    kernel(play, "dust", "add Ann side=party", house='turns.cards = "21"')
    assert "at most 20 cards" in play.refused("start")
