"""The house rules as a form, with a question for each field of `Rules` that has a title."""

import re
from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple

from msgspec import inspect
from msgspec.structs import asdict, replace

from bunco_hw.config.rules import RULE_KEYS, RuleKey, conflicts
from bunco_hw.config.schema import BadKeyError, bare
from bunco_hw.game.actions import ChooseRules
from bunco_hw.game.choice import Choice
from bunco_hw.game.next_night import next_night
from bunco_hw.game.night import Night
from bunco_hw.game.reading.words import capitalized, spans
from bunco_hw.game.rules import Rules
from bunco_hw.web.replies import Form, field_errors, noting, with_point

_SPAN = re.compile(r"\b([0-9]{1,3}) *(?:to|-|\N{EN DASH}) *([0-9]{1,3})\b")


class Question(NamedTuple):
    """One field of the form."""

    rule: RuleKey
    words: str
    heading: str | None  # if it starts a part of the form
    kind: str  # "choice", "faces", "numbers", "names", "whole" or "decimal"
    optional: bool
    choices: Mapping[str, str]

    @property
    def key(self) -> str:
        """Its name in the form and in the party file."""
        return self.rule.name


def _questions() -> Iterator[Question]:
    defaults = asdict(Rules())
    for rule in RULE_KEYS:
        info = inspect.type_info(rule.type)
        if isinstance(info, inspect.Metadata) and "title" in (
            about := info.extra_json_schema or {}
        ):
            kind, choices = _kind(bare(info))
            optional = defaults[rule.field] in (None, ())
            heading = (info.extra or {}).get("heading")
            yield Question(rule, about["title"], heading, kind, optional, choices)


def _kind(info: inspect.Type) -> tuple[str, dict[str, str]]:
    match info:
        case inspect.BoolType():
            return "choice", {"false": "No", "true": "Yes"}
        case inspect.EnumType(cls=choices) if issubclass(choices, Choice):
            return "choice", {choice.value: choice.words for choice in choices}
        case inspect.VarTupleType(item_type=inspect.StrType()):
            return "names", {}
        case inspect.VarTupleType(min_length=None):
            return "numbers", {}
        case inspect.VarTupleType():
            return "faces", {}
        case inspect.IntType():
            return "whole", {}
        case inspect.FloatType():
            return "decimal", {}
    raise NotImplementedError(f"the form has no field for {info}")


QUESTIONS = tuple(_questions())


def shown(night: Night) -> Rules:
    """The rules that a change would apply to, counting any set that has been added."""
    ahead = next_night(night) if night.round else night
    return replace(ahead.rules, sets=ceil(ahead.last_round / len(ahead.rules.targets)))


def answers(rules: Rules) -> dict[str, str]:
    values = asdict(rules)
    return {q.key: _typed(q, values[q.rule.field]) for q in QUESTIONS}


def changes(night: Night, form: Form) -> ChooseRules:
    """The action that makes the changes which the host has typed, and no others."""
    before = shown(night)
    rules = rules_of(form, before)
    changed = before.differences(rules)
    return ChooseRules(rules, (*changed, "sets") if "targets" in changed else changed)


def rules_of(form: Form, before: Rules) -> Rules:
    """The rules in a form that began by showing `before`. Each wrong field is told why.

    A form may ask only some of the questions, and the other rules then stay as they are.
    """
    errors: list[BadKeyError] = []
    values = {}
    for question in (it for it in QUESTIONS if it.key in form):
        with noting(errors):
            values[question.rule.field] = _answer(question, form[question.key].strip())
    rules = replace(before, **values)
    if errors := errors + list(conflicts(rules)):
        # Reversed, so that a field with several errors shows its first.
        raise field_errors({error.key: capitalized(error.problem) for error in reversed(errors)})
    return rules


def _answer(question: Question, text: str) -> object:
    """The rule's value, from the text in its field."""
    if not text:
        if not question.optional:
            raise BadKeyError(question.key, "fill this in.")
        return getattr(Rules(), question.rule.field)
    if question.kind == "names":
        return question.rule.read([name.strip() for name in text.rstrip(",").split(",")])
    if question.kind == "numbers":
        return question.rule.read(re.findall(r"[^\s,.\[\]]+", _SPAN.sub(_each_number, text)))
    if question.kind == "faces":  # a number pad has no space, so 123456 will do
        return question.rule.read(re.findall(r"[^\s,.\[\]]", text))
    return question.rule.read(with_point(text))


def _each_number(span: re.Match[str]) -> str:
    """Such as "2 3 4" for "2 to 4". A span that runs backward is left to be refused."""
    return " ".join(map(str, range(int(span[1]), int(span[2]) + 1))) or span[0]


def _typed(question: Question, value: object) -> str:
    if isinstance(value, tuple):
        if question.kind == "numbers":
            return spans(value)
        return (", " if question.kind == "names" else " ").join(map(str, value))
    return "" if value is None else str(value).lower().removesuffix(".0")
