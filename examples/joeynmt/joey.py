"""Joey NMT as lexmt's `engine: command`. It runs in an environment of its own, and does not use lexmt.

python joey.py train SOURCE TARGET DEV_SOURCE DEV_TARGET MODEL SEED [UPDATES]
python joey.py translate MODEL < lines > translations
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import sentencepiece

PIECES = 4000  # in the vocabulary that both languages share
LAYERS = {
    "type": "transformer",
    "num_layers": 2,
    "num_heads": 4,
    "hidden_size": 128,
    "ff_size": 512,
    "dropout": 0.1,
    "layer_norm": "pre",
    "embeddings": {"embedding_dim": 128, "scale": True},
}


def joey(model: Path, *arguments: str, **options) -> bytes:
    """It runs in the model's folder, so that no stored path depends on where that is."""
    command = [sys.executable, "-m", "joeynmt", *arguments]
    return subprocess.run(command, cwd=model, check=True, **options).stdout


def config(seed: int, updates: int) -> dict:
    side = {"level": "word", "lowercase": False, "max_length": 100}
    return {
        "name": "lexmt",
        "joeynmt_version": "2.3.0",
        "model_dir": "joey",
        "random_seed": seed,
        "use_cuda": True,  # if there is a GPU
        "data": {
            "train": "train",
            "dev": "dev",
            "dataset_type": "plain",
            "src": {"lang": "src", **side},
            "trg": {"lang": "trg", **side},
        },
        "training": {
            "optimizer": "adam",
            "learning_rate": 0.002,
            "scheduling": "warmupinversesquareroot",
            "learning_rate_warmup": updates // 10,
            "learning_rate_peak": 0.002,
            "label_smoothing": 0.1,
            "normalization": "tokens",
            "batch_type": "token",
            "batch_size": 2000,
            "epochs": 1000,
            "updates": updates,
            "validation_freq": updates // 2,
            "early_stopping_metric": "loss",
            "keep_best_ckpts": 1,
        },
        "testing": {
            "beam_size": 1,
            "batch_size": 100,
            "max_output_length": 100,
            "eval_metrics": ["bleu"],
        },
        "model": {
            "initializer": "xavier_uniform",
            "tied_softmax": True,
            "encoder": LAYERS,
            "decoder": LAYERS,
        },
    }


def in_pieces(model: Path, lines: list[str]) -> str:
    splitter = sentencepiece.SentencePieceProcessor(str(model / "pieces.model"))
    return "".join(
        " ".join(pieces or ["▁"]) + "\n" for pieces in splitter.encode(lines, out_type=str)
    )


def train(source, target, dev_source, dev_target, model, seed, updates="2000") -> None:
    model = Path(model)
    sentencepiece.SentencePieceTrainer.train(
        input=[source, target],
        model_prefix=model / "pieces",
        vocab_size=PIECES,
        hard_vocab_limit=False,
    )
    files = {"train.src": source, "train.trg": target, "dev.src": dev_source, "dev.trg": dev_target}
    for name, path in files.items():
        lines = Path(path).read_text("utf-8").split("\n")[:-1]
        (model / name).write_text(in_pieces(model, lines), "utf-8")
    settings = config(int(seed), int(updates))
    (model / "train.yaml").write_text(json.dumps(settings))
    joey(model, "train", "train.yaml", "--skip-test")
    for side in ("src", "trg"):
        settings["data"][side]["voc_file"] = f"joey/{side}_vocab.txt"
    (model / "translate.yaml").write_text(json.dumps(settings))


def translate(model) -> None:
    model = Path(model)
    given = in_pieces(model, sys.stdin.buffer.read().decode().split("\n")[:-1])
    with (
        tempfile.TemporaryDirectory() as scratch
    ):  # Joey writes a log, and a model must stay as it is
        copy = Path(shutil.copytree(model, Path(scratch, "model"), symlinks=True))
        options = {"input": given.encode(), "stdout": subprocess.PIPE}
        for line in joey(copy, "translate", "translate.yaml", **options).decode().split("\n")[:-1]:
            print(line.replace(" ", "").replace("▁", " ").strip())


if __name__ == "__main__":
    {"train": train, "translate": translate}[sys.argv[1]](*sys.argv[2:])
