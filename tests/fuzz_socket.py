"""Damaged messages for the web server, which is started here on loopback."""

import asyncio
import json

from lwn_tui.web.connection import MOST_AT_ONCE
from lwn_tui.web.taps import Wish, tap_in
from tests.thumb import offered
from tests.web.socket_seat import Served

SECRET = "Qwzzx"
TABLE = (f"add {SECRET} hidden=true", "seat ann party", "give party ability name=Blast damage=d4 area=cone:30")
ODD = [None, True, -1, 1.5, 10**30, float("nan"), "", "\ud800", "\0", "²", "9" * 5000, [], [[1]], {}, {"": {}}]


def _messages(phone, dice, damaged):
    """Most keep their shape, so that they get as far as the page. The last may be anything, and end the socket."""
    for _ in range(MOST_AT_ONCE - 2):
        wish, subject, form = offered(phone.parts, dice)
        message = phone.message(wish, subject) | {"form": form}
        match dice.randrange(8):
            case 0:
                message["wish"] = dice.choice(list(Wish))
            case 1:
                message["subject"] = damaged(subject, dice)
            case 2:
                form[dice.choice([*form, "text", "tab", "length", "mark", "dice", "search"])] = dice.choice(ODD)
            case 3:
                message[dice.choice(["version", "wish", "subject", "form"])] = dice.choice(ODD)
        yield json.dumps(message)
    yield dice.choice([damaged(json.dumps(phone.message("ping")), dice), "[" * 8000, "1" * 9000, b"\xff"])


async def _send(phone, message):
    await (phone.socket.send_bytes if isinstance(message, bytes) else phone.socket.send_str)(message)


async def _visit(play, dice, damaged):
    async with Served(play) as served:
        faults = []
        served.host._runner.server.request_handler = _noting(served.host._runner.server.request_handler, faults)
        stranger = await served.open()
        await stranger.send_str(damaged(json.dumps({"token": "x", "tab": "map"}), dice))
        assert "parts" not in str((await stranger.receive(timeout=20)).data)
        phone = await served.join("ann")
        for message in _messages(phone, dice, damaged):
            await _send(phone, message)
            if _is_answered(message):
                while phone.took < phone.sent:
                    await phone.read()
        await phone.socket.close()
        assert SECRET not in str(phone.frames)
        assert (await served.join("ann")).parts
        assert not faults, faults


def _noting(handler, faults):
    """The server logs nothing of a handler that fails."""

    async def handle(request):
        try:
            return await handler(request)
        except Exception as error:
            faults.append(error)
            raise

    return handle


def _is_answered(message):
    try:
        return bool(tap := tap_in(json.loads(message))) and tap.wish is not Wish.PING
    except (ValueError, RecursionError):
        return False


def visit(play, dice, damaged):
    """One stranger's greeting, and as many messages from a seat as may come at once."""
    play.do(*TABLE)
    asyncio.run(_visit(play, dice, damaged))
