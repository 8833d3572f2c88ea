"""What a component is. A strategy is a list of them, and each is one way of changing a system."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from lexmt.errors import InputError
from lexmt.plugins import definition
from lexmt.stages.calls import call

if TYPE_CHECKING:
    from lexmt.arrays import Array
    from lexmt.arrays.sentences import Sentences
    from lexmt.corpus.read import Parallel
    from lexmt.engines.builtin.batch import Batch
    from lexmt.engines.builtin.lm.model import WordModel
    from lexmt.engines.builtin.model import Model
    from lexmt.engines.builtin.source import SourceText
    from lexmt.engines.builtin.tuning import Tuner
    from lexmt.languages import Pair
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage
    from lexmt.text.tokenise import Tokenisers
    from lexmt.translation.hypothesis import Hypothesis, Weights

Settings = Mapping[str, Any]

# Each hook, and what a component that has it does.
TRAINING_HOOKS = {
    "training_pairs": "adds training pairs",
    "lm_text": "adds text for the language model",
}
DECODER_HOOKS = {
    "source_units": "joins source words",
    "rewrite_source": "changes the decoder's input",
    "rewrite_unknown": "changes the decoder's unknown words",
    "phrase_features": "scores phrase pairs",
    "add_options": "gives the decoder options",
    "word_features": "scores output words",
    "language_models": "adds a language model",
    "more_weights": "sets its own weights",
    "choose_weights": "chooses weights for each sentence",
}
HOOKS = {
    **TRAINING_HOOKS,
    **DECODER_HOOKS,
    "binding_terms": "binds terms in the decoder",
    "rewrite_output": "changes the decoder's phrases",
}
CONTEXT = (
    "context"  # beside its hooks, an engine has this if an option's scores may depend on its place
)


class Component:
    """Subclass it, set `name`, and override the hooks that you need. docs/components.md explains them."""

    name: str  # in strategies, and of its group of settings
    schema: ClassVar[Settings] = {}  # its settings, as the `properties` of a JSON schema
    one_setting_only: ClassVar[bool] = False  # whether its settings exclude each other
    pair_files: ClassVar[Settings] = {}  # the same for files that it adds to the settings of a pair
    needs_lexicon: ClassVar[bool] = False
    without_lexicon: ClassVar[str] = "baseline"  # the strategy that does all but that part of it
    takes_online: ClassVar[bool] = False  # whether BabelNet's service can stand in for a lexicon
    lexicon_casing: ClassVar[bool] = (
        False  # whether it puts out words whose case only the lexicon knows
    )
    standing: ClassVar[bool] = (
        False  # whether every strategy has it, where the engine has its hooks
    )
    order: int = 50  # the components of a strategy act in this order, then by name
    features: Mapping[
        str, float
    ] = {}  # those that it adds, with the weights that tuning starts from

    tokenisers: Tokenisers  # these two are set before `load`
    threads: int

    def __init__(self, name: str, settings: Settings) -> None:
        self.name, self.settings = name, settings

    @classmethod
    def names(cls) -> list[str]:
        """Those that users are told of."""
        return [cls.name]

    @classmethod
    def recognises(cls, name: str) -> bool:
        return name in cls.names()

    @classmethod
    def create(cls, name: str, settings: Settings, supported: set[str]) -> Component:
        """From a name that it recognises, its group of settings, and the hooks that the engine has."""
        return cls(name, settings)

    @property
    def hooks(self) -> set[str]:
        """Those that it overrides."""
        return {name for name in HOOKS if getattr(type(self), name) is not getattr(Component, name)}

    def describe(self) -> str:
        """A sentence that tells a reader of the results what it does. By default, from its docstring."""
        return " ".join((type(self).__doc__ or "").partition("\n\n")[0].split())

    def check(self, pair: Pair, files: Settings) -> None:
        """Raise an `InputError` if the pair's files lack what it needs, other than a lexicon."""

    # While planning. These return stages, which `system.stage` makes.

    def training_pairs(self, system: System) -> Stage | None:
        """A table of `source` and `target` text, and perhaps `copies`, to append to the corpus."""
        return None

    def lm_text(self, system: System) -> Stage | None:
        """A table of `target` text to add to the language model's."""
        return None

    def parts(self, system: System) -> Mapping[str, Stage | None]:
        """What the trained system keeps for it. `load` gets them by these names."""
        return {}

    def entries(self, system: System) -> Stage | None:
        """The lexicon's entries that it uses, for `lexmt lexicon --strategy`."""
        return self.training_pairs(system)

    def analysis(self, system: System, systems: Sequence[System]) -> Stage | None:
        """Its own `tables`, `histograms` and `spans` for the report, given all systems of the pair."""
        return None

    # While tuning and translating.

    def load(self, *_: Any, **parts: Any) -> None:
        """Take the `parts`, each as the type that its parameter is annotated with."""

    def source_units(self, text: Sentences) -> tuple[Array, Array]:
        """The positions and lengths of the runs of words that are one word, in training too."""
        raise NotImplementedError

    def binding_terms(self) -> Iterable[tuple[str, str]]:
        """Source terms, and translations that are put out as they are written."""
        return ()

    def rewrite_source(self, source: SourceText, model: Model) -> SourceText:
        """Before its unknown words are found."""
        return source

    def rewrite_unknown(self, source: SourceText, model: Model) -> SourceText:
        """After they are found."""
        return source

    def phrase_features(self, batch: Batch) -> None:
        """Give the corpus's phrase pairs values for `features`."""

    def add_options(self, batch: Batch, model: Model) -> None:
        """Add translations for spans of the source."""

    def word_features(self, words: list[str], unigrams: Array) -> Mapping[str, Array]:
        """For `features`, the value of each output word, given its log10 unigram probability."""
        return {}

    def language_models(self) -> Mapping[str, WordModel]:
        """For `features`, further language models of the output."""
        return {}

    def more_weights(self, tuner: Tuner, dev: Parallel, tuned: Mapping[str, float]) -> Weights:
        """Weights for each kind of sentence, given those that were `tuned` without this component.

        Its features have the weight 0 wherever it gives none.
        """
        return {}

    def choose_weights(self, cased: Sentences, model: Model) -> Mapping[str, Array]:
        """For each of `more_weights`, bool [sentences]: those that take it."""
        return {}

    def rewrite_output(self, hypotheses: Sequence[Hypothesis]) -> Sequence[Hypothesis]:
        """After decoding, and before case and spaces are restored."""
        return hypotheses

    @classmethod
    def from_format_1(cls, name: str, folder: Path, manifest: Settings) -> Saved | None:
        """What a system of format 1 holds for a built-in component, in today's form."""
        return None


class Saved(NamedTuple):
    """A component as a job or a trained system has it."""

    name: str
    settings: Settings
    parts: Mapping[str, Any]  # results of stages, which `load` says the types of
    definition: str = ""  # of its class, as "module:name"
    code: str = ""  # a digest of that, so that the keys of stages have it

    def opened(self, tokenisers: Tokenisers, threads: int) -> Component:
        component: Component = definition(self.definition)(self.name, self.settings)
        component.tokenisers, component.threads = tokenisers, threads
        call(component.load, self.parts)
        return component


def having[C: "Component"](components: Iterable[C], *hooks: str) -> list[C]:
    """Those that have any of these hooks."""
    return [component for component in components if not component.hooks.isdisjoint(hooks)]


def refuse_unsupported(component: Component, supported: set[str], engine: str) -> None:
    if missing := [hook for hook in HOOKS if hook in component.hooks - supported]:
        can = ", or ".join(text for hook, text in HOOKS.items() if hook in supported)
        advice = f" It takes only a strategy that {can}." if len(supported) < 4 else ""
        raise InputError(
            f"{engine} cannot take {component.name}, which {HOOKS[missing[0]]}.{advice}"
        )
