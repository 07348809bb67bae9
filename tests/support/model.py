"""A scripted model server that refuses what the real ones refuse."""

import json
import re

from support.web import Handler, Loopback

THOUGHTS = 900  # tokens, of a model that thinks
# The few hosted models that neither think nor refuse a temperature. Any later name does both.
OLDER = re.compile(r"gpt-4|claude-\w+-4-[0-6]")
HOSTED = re.compile(r"gpt-|o\d|claude-")


class Calls(dict):
    """An answer that calls these tools, each with its arguments."""


def claims(*each, **more):
    """An agent's answer. A claim is given as (say, measure, company...), or as a story's id."""
    made = [
        {"say": "story", "story": c}
        if isinstance(c, str)
        else {"say": c[0], "measure": c[1], "companies": c[2:]}
        for c in each
    ]
    return json.dumps({"claims": made} | more)


def refusal(status, message, **fields):
    return status, {"error": {"message": message} | fields}


class _Chat(Handler):
    def do_POST(self):
        self.reply(self.server.answer(self.path, self.body(), dict(self.headers)))

    def end_headers(self):
        if self.server.retry_after is not None:
            self.send_header("Retry-After", str(self.server.retry_after))
        super().end_headers()


class Model(Loopback):
    """Speaks OpenAI's and Anthropic's protocols. `script` maps a request to its answer.

    A model's name gives its kind. Of self-hosted ones, those named "thinker" think.
    """

    def __init__(self):
        super().__init__(_Chat)
        self.requests, self.refused, self.retry_after = [], [], 0
        self.window = None  # a server such as vLLM refuses a limit that its context cannot hold
        self.script = lambda request: "Nothing was scripted."
        self.prompt_tokens = lambda request: len(request["text"]) // 4

    def says(self, researcher, news_analyst, writer):
        answers = {"industry researcher": researcher, "news analyst": news_analyst}
        self.script = lambda request: next(
            (text for role, text in answers.items() if f" {role}." in request["text"]), writer
        )

    def stand_in(self, proxy):
        """Answer for the providers' own hosts too."""
        posted = []
        proxy.on_post = posted.append
        proxy.elsewhere = lambda host, path: self.answer(path, posted.pop(), {"Host": host})

    def answer(self, path, body, headers):
        if "/count_tokens" in path:  # crewai asks Anthropic for the size of a tool's result
            return {"input_tokens": len(body) // 4}
        request = json.loads(body) | {"headers": headers, "path": path}
        parts = (str(message.get("content")) for message in request["messages"])
        request["text"] = "\n".join([json.dumps(request.get("system", "")), *parts])
        self.requests.append(request)
        if fault := self._fault(request):
            self.refused.append(fault)
            return refusal(400, f"This model does not take '{fault}' as it was sent.")
        answer = self.script(request)
        if isinstance(answer, Calls):
            return self._calling(request, answer)
        return self._wrapped(request, answer) if isinstance(answer, str) else answer

    def _calling(self, request, calls):
        offered = {tool.get("function", tool)["name"] for tool in request.get("tools", ())}
        names = {
            name: next(own for own in offered if own.replace("_", "") == name.lower())
            for name in calls
        }
        ids = {name: f"call_{len(self.requests)}_{name}" for name in calls}
        reply = self._wrapped(request, "")
        if "choices" not in reply:
            uses = [
                {"type": "tool_use", "id": ids[n], "name": names[n], "input": calls[n]}
                for n in calls
            ]
            return reply | {"content": reply["content"] + uses, "stop_reason": "tool_use"}
        uses = [
            {
                "id": ids[n],
                "type": "function",
                "function": {"name": names[n], "arguments": json.dumps(calls[n])},
            }
            for n in calls
        ]
        message = {"role": "assistant", "content": None, "tool_calls": uses}
        return reply | {
            "choices": [{"index": 0, "finish_reason": "tool_calls", "message": message}]
        }

    def _fault(self, request):
        name, is_anthropic = request["model"], request["path"].endswith("/messages")
        if is_anthropic and "max_tokens" not in request:
            return "max_tokens"
        if is_anthropic and _is_too_strict(request.get("tools", ())):
            return "strict"
        for limit in ("max_tokens", "max_completion_tokens"):
            if self.window and self.prompt_tokens(request) + request.get(limit, 0) > self.window:
                return limit
        if not _is_current(name):
            return None
        faults = [key for key in ("temperature", "top_p", "top_k") if request.get(key, 1) != 1]
        if not name.startswith("claude"):
            faults[:0] = [key for key in ("max_tokens", "stop") if key in request]
        elif request["messages"][-1]["role"] == "assistant":
            faults.append("messages")
        return next(iter(faults), None)

    def _wrapped(self, request, text):
        name = request["model"]
        limit = request.get("max_tokens") or request.get("max_completion_tokens") or 100_000
        thoughts = THOUGHTS if _is_current(name) or "thinker" in name else 0
        needed = thoughts + len(text) // 4
        is_cut, text = needed > limit, text[: 4 * max(0, limit - thoughts)]
        read, written = self.prompt_tokens(request), limit if is_cut else thoughts + 20
        if request["path"].endswith("/messages"):
            blocks = []
            if thoughts:
                blocks.append({"type": "thinking", "thinking": "", "signature": "c2ln"})
            if text:
                blocks.append({"type": "text", "text": text})
            return {
                "id": "1",
                "model": name,
                "type": "message",
                "role": "assistant",
                "content": blocks,
                "stop_reason": "max_tokens" if is_cut else "end_turn",
                "usage": {"input_tokens": read, "output_tokens": written},
            }
        usage = {"prompt_tokens": read, "completion_tokens": written}
        if HOSTED.match(name):
            usage["completion_tokens_details"] = {"reasoning_tokens": min(thoughts, limit)}
        message = {"role": "assistant", "content": text}
        ending = "length" if is_cut else "stop"
        return {
            "id": "1",
            "model": name,
            "object": "chat.completion",
            "created": 1,
            "choices": [{"index": 0, "finish_reason": ending, "message": message}],
            "usage": usage | {"total_tokens": read + written},
        }


def _is_too_strict(tools):
    """Anthropic allows 16 parameters of a union type, and has refused 7 simple strict tools."""
    schemas = [tool["input_schema"] for tool in tools if tool.get("strict")]
    parameters = [own for schema in schemas for own in schema["properties"].values()]
    unions = [own for own in parameters if "anyOf" in own or isinstance(own.get("type"), list)]
    return len(schemas) >= 7 or len(unions) > 16


def _is_current(name):
    return bool(HOSTED.match(name) and not OLDER.match(name))
