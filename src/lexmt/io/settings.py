"""A YAML file of settings, checked against a JSON schema, with the line of each mistake."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from lexmt.errors import InputError, suggest
from lexmt.io.files import read_blocks

Key = str | int
Config = dict[str, Any]


class _Loader(yaml.SafeLoader):
    """Keys are always text, and `no` is Norwegian: only true and false are booleans."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and not key.tag.endswith(":merge"):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"'{key.value}' is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
                key.tag = "tag:yaml.org,2002:str"
        return super().construct_mapping(node, deep)


_Loader.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, path.absolute().parent
        text = "".join(read_blocks(path))
        try:
            self.values, self.tree = yaml.load(text, _Loader), yaml.compose(text)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            hint = " Indent with spaces, not tabs." if "\\t" in str(error.problem) else ""
            if "\xa0" in text:
                hint += " Replace the file's no-break spaces with plain ones."
            raise InputError(
                f"{path}, line {line}: not valid YAML: {error.problem}.{hint}"
            ) from None
        except yaml.YAMLError as error:
            raise InputError(f"{path}: not valid YAML: {error}") from None

    def resolve(self, name: str) -> Path:
        return self.folder / Path(name).expanduser()

    @contextmanager
    def at(self, *keys: Key) -> Iterator[None]:
        """Errors inside the block get the file and line of this setting."""
        try:
            yield
        except InputError as error:
            raise self.error(keys, str(error)) from None

    def error(self, keys: Sequence[Key], message: str) -> InputError:
        node, line = self.tree, 0
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                name, node = next(((k, v) for k, v in node.value if k.value == key), (None, None))
                line = name.start_mark.line if name else line
            elif (
                isinstance(node, yaml.SequenceNode)
                and isinstance(key, int)
                and key < len(node.value)
            ):
                node = node.value[key]
                line = node.start_mark.line
        where = ".".join(key for key in keys if isinstance(key, str))
        return InputError(f"{self.path}, line {line + 1}: {where + ': ' if where else ''}{message}")

    def validate(self, config: Config, rules: dict[str, Any], *place: Key) -> None:
        """`place` is where `config` stands in the file, if it is only a part."""
        errors = list(jsonschema.Draft202012Validator(rules).iter_errors(config))
        if not errors:
            return
        # A misspelt key also makes the right one missing, and is the more useful to hear of.
        error = min(errors, key=lambda error: error.validator != "additionalProperties")
        keys, value, allowed = [*place, *error.absolute_path], error.instance, error.schema
        assert isinstance(allowed, dict)
        if error.validator == "additionalProperties":
            key = next(key for key in value if key not in allowed["properties"])
            raise self.error(
                [*keys, key], f"there is no such setting. {suggest(key, allowed['properties'])}"
            )
        if error.validator == "enum":
            raise self.error(
                keys, f"'{value}' is not a choice. {suggest(str(value), allowed['enum'])}"
            )
        if error.validator in ("minimum", "maximum") and {"minimum", "maximum"} <= set(allowed):
            raise self.error(
                keys, f"must be from {allowed['minimum']} to {allowed['maximum']}, not {value}."
            )
        raise self.error(keys, f"{error.message}. {allowed.get('description', '')}".strip())


def with_overrides(values: Mapping[str, Any], overrides: Mapping[str, Any]) -> Config:
    merged = dict(values)
    for key, value in overrides.items():
        both = isinstance(value, Mapping) and isinstance(merged.get(key), dict)
        merged[key] = with_overrides(merged[key], value) if both else value
    return merged


def fill_defaults(values: Config, rules: dict[str, Any]) -> None:
    for key, rule in rules.get("properties", {}).items():
        if "default" in rule:
            values.setdefault(key, deepcopy(rule["default"]))
        if isinstance(values.get(key), dict):
            fill_defaults(values[key], rule)
