"""Checks a TOML file against a msgspec struct, one key at a time, so each error has a remedy.

A field's `Meta(description=...)` completes the sentence "Use ...".
"""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from bunco_hw.config.text import excerpt, read_text, suggest
from bunco_hw.errors import BadFileError

S = TypeVar("S", bound=msgspec.Struct)

# TOML allows only lowercase true and false. We lowercase them, since any other value may be
# typed in any case.
_BOOLEAN = re.compile(r"^[a-z_]+ *= *(?i:true|false)\b", re.MULTILINE)
_STRING_OR_COMMENT = re.compile(r"""\"(?:\\.|[^"\\\n])*\"?|'[^'\n]*'?|#.*""")
_LONG_DOTTED_KEY = re.compile(r"(?:\.[\w \t-]++){16}")


class BadKeyError(Exception):
    """One key of a file, or one field of a form, is wrong. `problem` includes the remedy."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key, self.problem = key, problem


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    """Report a wrong key as an error in this file."""
    try:
        yield
    except BadKeyError as error:
        raise key_error(path, error.key, error.problem) from None


def key_error(path: Path, key: str, problem: str) -> BadFileError:
    return BadFileError(path, f"{excerpt(key)}: {problem}", key=key)


def load(path: Path, schema: type[S]) -> S:
    text = read_text(path)
    # The memory that tomllib uses grows with the square of a dotted key's length.
    if _LONG_DOTTED_KEY.search(_STRING_OR_COMMENT.sub("s", text)):
        raise BadFileError(path, "has a key with many dots in it. Is it the right file?")
    try:
        document = tomllib.loads(_BOOLEAN.sub(lambda match: match[0].lower(), text))
    except (ValueError, RecursionError) as error:
        raise _syntax_error(path, text, str(error)) from None
    with in_file(path):
        return _struct("", document, schema)


def _syntax_error(path: Path, text: str, message: str) -> BadFileError:
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", message)
    if not place:
        return BadFileError(path, "is not a TOML file. Write one `key = value` on each line.")
    lines = text.rstrip().split("\n")
    number = min(int(place[1] or len(lines)), len(lines))
    line = lines[number - 1].strip(" ")
    if "twice" in message or "overwrite" in message:
        remedy = "This is set twice. Remove one of the two."
    elif re.search("[\u2018\u2019\u201c\u201d]", line):
        remedy = 'Use straight quotes ("), not curly ones.'
    elif not line.replace("\t", " ").isprintable():
        remedy = "There is an invisible character, such as a pasted space. Type the line again."
    elif re.search(r"= *(yes|no|on|off)\b", line, re.IGNORECASE):
        remedy = "Write true or false, with no quotes."
    elif "Unclosed array" in message:
        remedy = "A comma or a closing ] is missing, here or on the line before."
    else:
        remedy = (
            "Write `key = value`. A number stands alone, with no unit, prefix or leading 0 (17);"
            ' text has quotes ("Ann"); a list has brackets and commas ([1, 2]).'
        )
    return BadFileError(path, f"line {number}: {excerpt(line)}: {remedy}", number)


def _struct(prefix: str, section: object, schema: type[S]) -> S:
    if not isinstance(section, dict):
        name = prefix.rstrip(".")
        raise BadKeyError(name, f"is a section. Write [{name}] with its keys below it.")
    fields = {field.encode_name: field for field in msgspec.structs.fields(schema)}
    for key in section:
        if key not in fields:
            numbered = re.fullmatch(r"(table)[ _-]?(\d+)", key)  # [table2] for [table.2]
            known = [".".join(numbered.groups())] if numbered and "table" in fields else fields
            above = " A key of the whole file goes above the first [section]." if prefix else ""
            raise BadKeyError(prefix + key, f"is not a known key. {suggest(key, known)}{above}")
    values = {}
    for key, field in fields.items():
        if key in section:
            values[field.name] = checked(prefix + key, section[key], field.type)
        elif field.required:
            raise BadKeyError(prefix + key, f"is missing. Add {_wanted(field.type)}.")
    return schema(**values)


def checked(key: str, value: object, annotation: Any) -> Any:
    """A key's value, converted to this type and checked against its limits."""
    match bare(inspect.type_info(annotation)):
        case inspect.StructType(cls=schema):
            return _struct(f"{key}.", value, schema)
        case inspect.DictType(value_type=inspect.StructType(cls=schema)) if isinstance(value, dict):
            return {name: _struct(f"{key}.{name}.", v, schema) for name, v in value.items()}
        case inspect.ListType(item_type=inspect.StructType(cls=schema)) if isinstance(value, list):
            return [_struct(f"{key}.{n}.", v, schema) for n, v in enumerate(value, 1)]
        case inspect.EnumType() | inspect.VarTupleType(item_type=inspect.EnumType()):
            value = list(map(_folded, value)) if isinstance(value, list) else _folded(value)
    try:
        # Not strict, so that "12" in quotes is still twelve.
        return msgspec.convert(value, annotation, strict=False)
    except msgspec.ValidationError:
        shown = excerpt(json.dumps(value, default=str, ensure_ascii=False))
        raise BadKeyError(key, f"{shown} is not allowed. Use {_wanted(annotation)}.") from None


def _folded(choice: object) -> object:
    return re.sub("[ _]", "-", choice.strip().lower()) if isinstance(choice, str) else choice


def bare(info: inspect.Type) -> inspect.Type:
    """A type without its description, and without the None that marks it optional."""
    match info:
        case inspect.Metadata(type=inner) | inspect.UnionType(types=(inner, inspect.NoneType())):
            return bare(inner)
    return info


def _wanted(annotation: Any) -> str:
    info = inspect.type_info(annotation)
    if isinstance(plain := bare(info), inspect.EnumType):
        return "one of " + ", ".join(f'"{choice.value}"' for choice in plain.cls)
    while not (wanted := getattr(info, "extra_json_schema", {}).get("description")):
        assert isinstance(info, inspect.Metadata | inspect.UnionType), f"{annotation} needs one"
        info = info.type if isinstance(info, inspect.Metadata) else info.types[0]
    return str(wanted)
