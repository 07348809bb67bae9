"""A mail server, a webhook and chat services on loopback."""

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


class Chats:
    """Slack, Teams and Discord behind the test's proxy. Each refuses a message that is too long."""

    ADDRESSES = {
        "slack": "https://hooks.slack.com/services/T0AAAAAAA/B0AAAAAAA/abcdefghijklmnop",
        "teams": "https://a.logic.azure.com:443/workflows/ab12/triggers/manual/paths/invoke?sig=cd34",
        "discord": f"https://discord.com/api/webhooks/{'1' * 18}/{'t' * 64}",
    }

    def __init__(self, proxy):
        self.messages, self.takes, self._bodies = [], 1000, []
        proxy.on_post, proxy.elsewhere = self._bodies.append, self._answer

    def _answer(self, host, path):
        post = json.loads(body := self._bodies.pop())
        if "discord" in host:
            text = post["content"]
            fits = len(text.encode("utf-16-le")) <= 2 * 2000
        elif "slack" in host:
            [part] = post["attachments"]
            text, fits = f"{part['title']}\n{part['text']}", len(part["text"]) <= 3000
        else:
            blocks = post["attachments"][0]["content"]["body"]
            text, fits = "\n".join(block["text"] for block in blocks), len(body) <= 28_000
        if not fits or len(self.messages) >= self.takes:
            return 400
        self.messages.append(text)
        return "ok"
