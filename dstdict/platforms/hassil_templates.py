"""hassil's templates: `(a|b)` is a choice, `[a]` is optional, and `<rule>` names another."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import permutations, product
from typing import Any

from dstdict.platforms.projects.file import Node
from dstdict.platforms.projects.project import Project
from dstdict.storage.files import tidy

MAX_EXPANSIONS = 10_000  # of one template
MAX_PROJECT_EXPANSIONS = 1_000_000
MAX_TEMPLATE_LENGTH = 20_000

_SYNTAX = re.compile(r"[(){}<>\[\]|@]")
_WORDS = r"[^\W_]+(?: [^\W_]+)*"
_CHOICE_OF_WORDS = re.compile(rf"\({_WORDS}(?:\|{_WORDS})*\)")
_CHOICES_AN_ITEM = 10


def is_template(node: Node) -> bool:
    return isinstance(node.data, str) and bool(_SYNTAX.search(node.data))


def templates_for(phrases: list[str]) -> list[str]:
    """Plain words share a choice. Inside one, hassil would not match "Mr. Coffee"."""
    plain = [phrase for phrase in phrases if re.fullmatch(_WORDS, phrase)]
    groups = [plain[i : i + _CHOICES_AN_ITEM] for i in range(0, len(plain), _CHOICES_AN_ITEM)]
    others = (phrase for phrase in phrases if phrase not in plain)
    return [
        *(f"({'|'.join(group)})" if group[1:] else group[0] for group in groups),
        *(re.sub(r"[(){}<>\[\]|;\\]", r"\\\g<0>", p) if _SYNTAX.search(p) else p for p in others),
    ]


def _local_rule(name: str, node: Node) -> Node | None:
    """Find a rule in the block of sentences, or else the file, that `node` is part of."""
    while node.location:
        node = node.parent
        if "expansion_rules" in node and name in node["expansion_rules"]:
            return node["expansion_rules"][name]
    return None


class _TooMany(Exception):
    pass


class Templates:
    """Expands the templates of one project, within the limits."""

    def __init__(self, project: Project) -> None:
        self.project, self.room = project, MAX_PROJECT_EXPANSIONS
        self.expanded_rules: dict[object, list[str]] = {}

    @cached_property
    def rules(self) -> dict[tuple[str | None, str], Node]:
        roots = [f.root for f in self.project.mentioning(("expansion_rules",), "yaml", "json")]
        return {
            (root.inherited("language"), key.text): rule
            for root in roots
            if "expansion_rules" in root
            for key, rule in root["expansion_rules"].items()
        }

    def expand(self, node: Node) -> list[str]:
        if _CHOICE_OF_WORDS.fullmatch(node.data):  # most are, and the parser is slow
            return [*map(tidy, node.data[1:-1].split("|"))]
        try:
            texts = self._of_template(node)
        except (_TooMany, RecursionError) as error:
            limits = f"{MAX_EXPANSIONS:,} phrases, or {MAX_PROJECT_EXPANSIONS:,} a project"
            raise node.error(f"expands past the limit of {limits}", "Split it.") from error
        return [*filter(None, dict.fromkeys(" ".join(tidy(text).split()) for text in texts))]

    def _of_template(self, node: Node) -> list[str]:
        from hassil import parse_sentence
        from hassil.parser import ParseError

        if len(node.data) > MAX_TEMPLATE_LENGTH:
            raise node.error(f"is over {MAX_TEMPLATE_LENGTH:,} characters", "Split it.")
        try:
            expression = parse_sentence(node.data).expression
        except (ParseError, AssertionError) as error:
            remedy = "Balance its brackets, or put a backslash before those that are text."
            raise node.error("is not a valid template", remedy) from error
        return self._of(expression, node)

    def _of(self, expression: Any, node: Node) -> list[str]:
        import hassil

        if isinstance(expression, hassil.TextChunk):
            return [expression.original_text]
        if isinstance(expression, hassil.RuleReference):
            return self._of_rule(expression.rule_name, node)
        if not isinstance(expression, hassil.Group):
            raise node.error("refers to another list", "Write its phrases out.")
        parts = [self._of(item, node) for item in expression.items]
        if isinstance(expression, hassil.Alternative):
            self._spend(sum(map(len, parts)))
            return [text for part in parts for text in part]
        is_permutation = isinstance(expression, hassil.Permutation)
        self._spend(math.prod(map(len, parts)) * math.factorial(len(parts) * is_permutation))
        if sum(max(map(len, part)) for part in parts) > MAX_TEMPLATE_LENGTH:
            raise _TooMany
        orders: Iterator[Any] = permutations(parts) if is_permutation else iter([parts])
        return ["".join(choice) for order in orders for choice in product(*order)]

    def _of_rule(self, name: str, node: Node) -> list[str]:
        rule = _local_rule(name, node) or self.rules.get((node.inherited("language"), name))
        if rule is None or not isinstance(rule.data, str):
            remedy = "Name the folder that also has its expansion_rules."
            raise node.error(f"the rule <{name}> is not defined", remedy)
        if (key := (rule.file, rule.location)) not in self.expanded_rules:
            self.expanded_rules[key] = self._of_template(rule)
        return self.expanded_rules[key]

    def _spend(self, count: int) -> None:
        self.room -= count * (count > 1)
        if count > MAX_EXPANSIONS or self.room < 0:
            raise _TooMany
