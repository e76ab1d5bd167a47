"""One question to an OpenAI-compatible endpoint, in whichever form its model takes."""

import logging
import os
import re
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from dstdict.building.settings import ChatSettings
from dstdict.errors import MissingResourceError, missing_extra

log = logging.getLogger(__name__)

KEY_VARIABLE = "DSTDICT_CHAT_KEY"
_TOKENS_TO_THINK = 12_000  # A model's thoughts count against its limit.
_OPENAI = "https", "api.openai.com"
_PLAIN_HEADERS = {
    *("host", "connection", "user-agent", "authorization"),
    *("accept", "accept-encoding", "content-type", "content-length"),
}
# Many servers put the opening tag into the prompt, so a reply may have only the closing one.
_THOUGHTS = re.compile(
    r"\A.*(</(\w+:)?(think|thinking|thought|reasoning)>|\[/THINK\])"
    r"|\A\s*(<(\w+:)?(think|thinking|thought|reasoning)>|\[THINK\]).*",
    re.DOTALL,
)
_NO_SYSTEM_ROLE = re.compile(r"system.{0,40}role|role.{0,40}system|developer instruction", re.I)


class Reply(NamedTuple):
    text: str
    is_cut_off: bool

    @property
    def answer(self) -> str:
        """The text without the model's thoughts, which often hold a draft that it then drops."""
        answer = _THOUGHTS.sub("", self.text, count=1).strip()
        # Thoughts that are cut off may have no tag at all. Only JSON is surely an answer.
        return "" if self.is_cut_off and not answer.startswith(("{", "```")) else answer

    @property
    def ended_in_thought(self) -> bool:
        return self.is_cut_off and not self.answer


class Endpoint:
    """It keeps to what it learns of the model, so that each refusal costs one request a build."""

    def __init__(self, settings: ChatSettings) -> None:
        self._settings = settings
        self._limit = settings.max_tokens
        self._may_raise_limit = "max_tokens" not in settings.model_fields_set
        # Older servers ignore the newer name without a word, so the older one is tried first.
        self._limit_names = ["max_tokens", "max_completion_tokens"]
        self._takes_temperature = self._takes_system_role = True

    def ask(self, instructions: str, question: str) -> Reply:
        reply = self._request(instructions, question)
        if reply.ended_in_thought and self._may_raise_limit:
            log.info(
                "The chat model thinks first, so it may use %s tokens.", f"{_TOKENS_TO_THINK:,}"
            )
            self._limit, self._may_raise_limit = _TOKENS_TO_THINK, False
            reply = self._request(instructions, question)
        if reply.ended_in_thought:
            log.warning(
                "The chat model used up %s tokens before it answered. Raise `chat.max_tokens`.",
                f"{self._limit:,}",
            )
        return reply

    def _request(self, instructions: str, question: str) -> Reply:
        client = self._client
        from openai import APIError

        try:
            (choice,) = client.chat.completions.create(**self._body(instructions, question)).choices
            return Reply(_text_of(choice.message.content), choice.finish_reason == "length")
        except (APIError, AttributeError, TypeError, ValueError) as error:
            status = getattr(error, "status_code", None)
            if status in (400, 422) and self._give_way(error):
                return self._request(instructions, question)
            # The server's own message is left out: some repeat the key.
            cause = f"HTTP {status}" if status else type(error).__name__
            remedy = f"Check the address, the model and {KEY_VARIABLE}. Answers so far are kept."
            problem = f"the chat model gave no answer ({cause})"
            raise MissingResourceError(problem, remedy, self._settings.url) from None

    def _body(self, instructions: str, question: str) -> dict[str, Any]:
        turns = {"system": instructions, "user": question}
        if not self._takes_system_role:
            turns = {"user": f"{instructions}\n\n{question}"}
        return {
            "model": self._settings.model,
            "messages": [{"role": role, "content": text} for role, text in turns.items()],
            **dict.fromkeys(self._limit_names[:1], self._limit),
            **({"temperature": 0} if self._takes_temperature else {}),
        }

    def _give_way(self, error: Exception) -> bool:
        """Give up the part of the request that an error names. Return False if it names none."""
        complaint = f"{getattr(error, 'param', '')} {error}"
        if self._takes_temperature and "temperature" in complaint:
            self._takes_temperature = False
        elif self._limit_names and self._limit_names[0] in complaint:
            del self._limit_names[0]
            if not self._limit_names:
                log.warning("The chat model refuses our limit on tokens, so its own applies.")
        elif self._takes_system_role and _NO_SYSTEM_ROLE.search(complaint):
            self._takes_system_role = False
        else:
            return False
        return True

    @cached_property
    def _client(self) -> Any:
        try:
            from openai import DefaultHttpxClient, OpenAI
        except ImportError as error:
            raise missing_extra("A chat model", "chat") from error
        # A recipe may name any address, so OpenAI's own key goes to OpenAI alone.
        own_key = _is_openai(self._settings.url) and os.environ.get("OPENAI_API_KEY")
        key = os.environ.get(KEY_VARIABLE) or own_key or "none"
        # The client retries time-outs, 429 and 5xx, and waits as long as Retry-After says.
        return OpenAI(
            base_url=self._settings.url,
            api_key=key,
            default_headers={"Authorization": f"Bearer {key}"},  # over OPENAI_CUSTOM_HEADERS
            http_client=DefaultHttpxClient(event_hooks={"request": [_keep_to_plain_headers]}),
            timeout=self._settings.timeout,
            max_retries=self._settings.retries,
        )


def _is_openai(url: str) -> bool:
    parts = urlsplit(url)
    return (parts.scheme, parts.hostname) == _OPENAI


def _keep_to_plain_headers(request: Any) -> None:
    """The client makes headers of OPENAI_ORG_ID and its like, which are meant for OpenAI alone."""
    if not _is_openai(str(request.url)):
        for name in request.headers.keys() - _PLAIN_HEADERS:
            del request.headers[name]


def _text_of(content: Any) -> str:
    """Some servers give a list of parts, with the thoughts in parts of another type."""
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content if part.get("type") == "text")
    return str(content or "")
