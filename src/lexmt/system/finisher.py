"""Everything that happens to drafts after decoding."""

from collections.abc import Sequence
from pathlib import Path

from lexmt.io.outputs import load_json
from lexmt.system.draft import Draft
from lexmt.system.finish import finish
from lexmt.system.replace import replace_unknown
from lexmt.text.case import Casing
from lexmt.text.tokenise import Tokenisers


class Finisher:
    def __init__(self, tokenisers: Tokenisers, casing: Path, one_best: Path | None) -> None:
        self.pair, self.tokeniser = tokenisers.pair, tokenisers.target
        self.casing = Casing(*load_json(casing))
        self._look_up = None
        if one_best:
            from lexmt.lexicon.lookup import look_up_in  # polars loads slowly, and few need it

            self._look_up = look_up_in(one_best)

    def revise(self, drafts: Sequence[Draft]) -> Sequence[Draft]:
        return replace_unknown(drafts, self._look_up, self.tokeniser) if self._look_up else drafts

    def text(self, drafts: Sequence[Draft]) -> list[str]:
        return [finish(draft, self.casing, self.pair) for draft in drafts]
