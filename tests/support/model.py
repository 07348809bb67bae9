"""A scripted model server."""

import json

from support.web import Handler, Loopback


class _Chat(Handler):
    def do_POST(self):
        request = json.loads(self.body())
        request["text"] = "\n".join(
            [
                json.dumps(request.get("system", "")),
                *(str(m["content"]) for m in request["messages"]),
            ]
        )
        request["headers"], request["path"] = dict(self.headers), self.path
        self.server.requests.append(request)
        answer = self.server.script(request)
        self.reply(self.server.wrapped(request, answer) if isinstance(answer, str) else answer)


class Model(Loopback):
    """Speaks OpenAI's and Anthropic's protocols. `script` maps a request to its answer."""

    def __init__(self):
        super().__init__(_Chat)
        self.requests = []
        self.script = lambda request: "Nothing was scripted."
        self.prompt_tokens = lambda request: len(request["text"]) // 4

    def says(self, researcher, news_analyst, writer):
        answers = {"industry researcher": researcher, "news analyst": news_analyst}
        self.script = lambda request: next(
            (text for role, text in answers.items() if f" {role}." in request["text"]), writer
        )

    def wrapped(self, request, text):
        read, common = self.prompt_tokens(request), {"id": "1", "model": request["model"]}
        if request["path"].endswith("/messages"):
            return common | {
                "type": "message",
                "role": "assistant",
                "content": [{"type": "text", "text": text}],
                "stop_reason": "end_turn",
                "usage": {"input_tokens": read, "output_tokens": 20},
            }
        message = {"role": "assistant", "content": text}
        return common | {
            "object": "chat.completion",
            "created": 1,
            "choices": [{"index": 0, "finish_reason": "stop", "message": message}],
            "usage": {"prompt_tokens": read, "completion_tokens": 20, "total_tokens": read + 20},
        }
