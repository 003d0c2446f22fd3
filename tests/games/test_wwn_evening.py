"""A level 3 party of four classes is built, and fights a boss with two phases, with no file."""

BOSS = [
    "add Wyrm hd=6 hp=40 ac=14 morale=12",
    "give w1 ability name=Claw to_hit=6 count=2 damage=d4",
    'give w1 ability name="Fire Breath" damage=2d6 element=fire resisted_by=evasion area=cone:30 recharge=5 below=50',
]


def test_a_warrior_an_elementalist_a_healer_and_a_vowed_fight_a_boss(play):
    play.take_defaults()
    play.do(
        "rules wwn",
        "add Bran side=party level=3 class=warrior hp=20 str=14 stab=1 weapon=long_sword armor=mail_shirt",
        "add Ember side=party level=3 class=mage tradition=elementalism hp=10 int=14 magic=1",
        "add Hale side=party level=3 class=expert_mage tradition=healer hp=12 heal=1",
        "add Vesh side=party level=3 class=warrior_mage tradition=vowed hp=18 dex=14 punch=1",
        "give e Coruscating Coffin",
        *BOSS,
        "init party 8",
        "init w1 1",
        "start",
    )
    granted = {name: {one["name"] for one in play.creature(name)["abilities"]} for name in ("Ember", "Hale", "Vesh")}
    assert "Elemental Resilience" in granted["Ember"]
    assert "Healing Touch" in granted["Hale"]
    assert {"Unarmed Might", "Unarmored Defense", "Martial Style"} <= granted["Vesh"]
    assert play.value("Vesh", "ac") == 13 + 1 + 1  # half its level, rounded down, and Dex

    play.do("attack b w1 dice=9,5")  # 9 + 3 + 1 + 1 hits AC 14, for 5 + Str 1 + Killing Blow 2
    assert play.value("Wyrm", "hp") == 32
    assert "not woken" in play.refused("use w1 fire breath b")
    castings = play.value("Ember", "castings")
    assert "Fire Breath wakes" in play.do("use e coffin w1 dice=4,4,4,1")  # a d8 a level, and its save fails
    assert (play.value("Wyrm", "hp"), play.value("Ember", "castings")) == (20, castings - 1)

    play.do("next side", "use w1 fire breath b,e dice=4,4,1,1")
    assert [play.value(name, "hp") for name in ("Bran", "Ember")] == [12, 6]  # an Elementalist halves fire
    play.do("next dice=1", "use h healing touch b dice=2,3")  # 2d6 + Heal, for a point of Strain
    assert [play.value("Bran", key) for key in ("hp", "strain")] == [18, 1]
    assert "recharging" in play.refused("use w1 fire breath b")
