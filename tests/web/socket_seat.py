"""A seat on the web server's socket, which keeps the page as the script would."""

import asyncio
import html
import json
import re

import aiohttp

from lwn_tui.hosting.address import WebAddress
from lwn_tui.web.host import WebHost


class Served:
    def __init__(self, play):
        self.play, self.phones = play, []
        self.host = WebHost(play.table, WebAddress(port=0))

    async def __aenter__(self):
        await self.host.listen()
        self.session = aiohttp.ClientSession()
        self.origin = f"http://127.0.0.1:{self.host.address.port}"
        return self

    async def __aexit__(self, *_):
        await self.session.close()
        await self.host.stop()

    async def open(self, origin=None):
        return await self.session.ws_connect(f"{self.origin}/socket", origin=origin or self.origin)

    async def join(self, seat=None, token=None):
        phone = Phone(await self.open())
        await phone.socket.send_json({"token": self.play.table.seats[seat].token if seat else token})
        self.phones.append(phone)  # or its socket would close
        await phone.read()
        return phone


class Phone:
    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self.parts, self.facts, self.ended = {}, {}, None
        self.sent = self.took = 0

    async def read(self):
        received = await self.socket.receive(timeout=20)
        assert received.type is aiohttp.WSMsgType.TEXT, received
        self.frames.append(received.data)
        message = json.loads(received.data)
        for id, pieces in message.get("parts", {}).items():
            self.parts[id] = [self.parts[id][one] if isinstance(one, int) else one for one in pieces]
        self.facts |= message.get("facts", {})
        self.took, self.ended = message.get("took", self.took), message.get("ended")

    def message(self, wish, subject="", **form):
        self.sent += 1
        return {"n": self.sent, "version": self.facts["version"], "wish": wish, "subject": subject, "form": form}

    async def tap(self, wish, subject="", **form):
        await self.socket.send_json(self.message(wish, subject, **form))
        while self.took < self.sent:
            await self.read()
        return self.text

    async def catch_up(self):
        await asyncio.sleep(0.01)
        return await self.tap("ping")

    @property
    def text(self):
        markup = " ".join(piece for pieces in self.parts.values() for piece in pieces)
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())
