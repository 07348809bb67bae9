"""A mail server and a webhook on loopback."""

import email
import email.policy
import json
import socket

from aiosmtpd.controller import Controller

from support.web import Handler, Loopback


class Mailbox:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.messages, self.is_down = [], False
        self.address = f"mailto://127.0.0.1:{port}?from=digest@example.com&to=team@example.com"
        self._server = Controller(self, hostname="127.0.0.1", port=port)

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    async def handle_DATA(self, server, session, envelope):
        if self.is_down:
            return "451 Try again later"
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"


class _Hook(Handler):
    def do_POST(self):
        body = json.loads(self.body())
        if (answer := self.server.answer) == 200:
            self.server.posts.append(body | {"path": self.path})
        self.reply(answer)

    def do_GET(self):
        self.reply(self.server.pages.get(self.path, 404))


class Webhook(Loopback):
    """It serves `pages` too."""

    def __init__(self):
        super().__init__(_Hook)
        self.posts, self.answer, self.pages = [], 200, {}
        self.address = self.url.replace("http", "json")
