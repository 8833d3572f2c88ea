"""The schema of the config, before the components add their settings."""

from functools import cache
from typing import Any

import yaml

from lexmt.process import PACKAGE

WORKFLOW = PACKAGE / "workflow"


@cache
def schema_of_config() -> dict[str, Any]:
    return dict(yaml.load((WORKFLOW / "schemas/config.schema.yaml").read_bytes(), yaml.CSafeLoader))
