"""Undo restores exactly, and what is on disk equals what is in memory."""

import tempfile

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from tests.play import Play

WHO = st.sampled_from(["l", "t", "b1", "b2", "b3", "x1", "foes", "all"])
COMMANDS = st.one_of(
    st.sampled_from(["start", "next", "next", "next side", "end", "scene", "night", "rest", "day", "take 1"]),
    st.sampled_from(["add 2 Bokoblin", "add Bokoblin hidden=true", "map 6x6", "paint wall 2,2 3,3"]),
    st.builds("{} {}".format, st.sampled_from(["remove", "hide", "reveal", "go", "parry", "flurry-rush", "fall"]), WHO),
    st.builds("{} {} {}".format, st.sampled_from(["hit", "heal", "init", "fly"]), WHO, st.integers(1, 12)),
    st.builds("{} {} {}".format, st.sampled_from(["attack", "cond"]), WHO, WHO | st.just("stunned 2")),
    st.builds("set {} {}={}".format, WHO, st.sampled_from(["hp", "strain", "height", "ac"]), st.integers(0, 20)),
)


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.play = Play(self.folder.name, "wwn-zelda")
        self.play.do("add Link side=party", "add Teba side=party race=rito", "add Bokoblin")
        self.past, self.future = [self.now()], []

    def now(self):
        return self.play.state, self.play.show()

    def teardown(self):
        self.play.table.file.close()
        self.folder.cleanup()

    @rule(line=COMMANDS)
    def command(self, line):
        self.play.take_defaults()
        head = self.play.head
        reply = self.play.gm.submit(line)
        assert not self.play.errors()
        if reply.refused:
            assert self.now() == self.past[-1]
        else:
            replaced = self.play.head == head
            self.past, self.future = [*self.past[: len(self.past) - replaced], self.now()], []

    @precondition(lambda self: len(self.past) > 1)
    @rule()
    def undo(self):
        self.play.do("undo")
        self.future.append(self.past.pop())
        assert self.now() == self.past[-1]

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.play.do("redo")
        self.past.append(self.future.pop())
        assert self.now() == self.past[-1]

    @rule()
    def reopen(self):
        self.play.reopen()
        assert self.now() == self.past[-1]

    @rule()
    def switch_and_back(self):
        self.play.do("rules plain", "add Other", "rules wwn-zelda")
        assert self.now() == self.past[-1]


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=12, stateful_step_count=40)
