"""The stages that Moses runs in place of the built-in engine's."""

from functools import cached_property
from pathlib import Path
from typing import Any

from lexmt.component import CONTEXT, Settings
from lexmt.engines import install
from lexmt.engines.builtin.engine import Builtin
from lexmt.stages.stage import Stage

_HERE = "lexmt.engines.moses"
# Its phrase tables are the same at each place in a text, and its weights for each sentence.
_BEYOND = {
    CONTEXT,
    "word_features",
    "language_models",
    "more_weights",
    "choose_weights",
    "binding_terms",
}


class Moses(Builtin):
    name = "moses"

    @classmethod
    def hooks(cls, settings: Settings) -> set[str]:
        return super().hooks(settings) - _BEYOND

    @classmethod
    def check(cls, settings: Settings, results: Path) -> None:
        install.check_moses(settings["moses"], results)
        super().check(settings, results)

    @cached_property
    def _moses(self) -> dict[str, Any]:
        """A `MosesFiles`."""
        run, settings = self.system.run, self.settings["moses"]
        lm, tables, decoding = (
            install.moses_files(settings, names)
            for names in (
                install.LM_PROGRAMS,
                install.TABLE_PROGRAMS,
                install.decoding_programs(settings),
            )
        )
        return {
            "lm": run("lmplz", f"{_HERE}.training:language_model", **self._lm_text, programs=lm),
            "tables": run(
                "moses_tables", f"{_HERE}.training:tables", **self._aligned, programs=tables
            ),
            "tuner": settings["tuner"],
            "programs": decoding,
        }

    def _tune(self, **arguments: Any) -> Stage:
        return self.system.run(
            "moses_tune", f"{_HERE}.decoding:tune_model", moses=self._moses, **arguments
        )

    def _decode(self, **arguments: Any) -> Stage:
        return self.system.run(
            "moses_decode", f"{_HERE}.decoding:decode_shard", moses=self._moses, **arguments
        )
