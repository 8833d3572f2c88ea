"""The config's whole schema, with the settings of every component."""

from copy import deepcopy
from typing import Any

from lexmt.components import Registry
from lexmt.errors import InputError
from lexmt.io.schema import schema_of_config

Schema = dict[str, Any]


def completed_schema(registry: Registry) -> Schema:
    rules = deepcopy(schema_of_config())
    top, entry = rules["properties"], rules["$defs"]["strategy"]["properties"]
    for kind in registry.kinds:
        top["pairs"]["additionalProperties"]["properties"] |= kind.pair_files
        if not kind.schema:
            continue
        if kind.name in top or kind.name in entry:
            raise InputError(
                f"a component with settings cannot be named '{kind.name}', as a setting is."
            )
        top[kind.name] = {
            "type": "object",
            "default": {},
            "additionalProperties": False,
            "properties": kind.schema,
        }
        if kind.one_setting_only:
            *names, last = kind.schema
            top[kind.name] |= {
                "maxProperties": 1,
                "description": f"Give only one of {', '.join(names)} and {last}.",
            }
    entry |= {key: top[key] for key in (*groups_of(rules), "engine", "aligner", "seed")}
    return rules


def groups_of(rules: Schema) -> list[str]:
    """The groups of settings, such as `decoder`."""
    return [key for key, rule in rules["properties"].items() if rule.get("default") == {}]
