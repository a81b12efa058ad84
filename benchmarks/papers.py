"""The runs behind docs/papers.md, at a size for one CPU core.

    python benchmarks/papers.py DATA WORK [RUN ...]

DATA holds pan22, pan24, pan25 and arascd. Models and figures go to WORK. What is already there is not made
again, and an interrupted training resumes. With no RUN, all are made. The figures are printed at the end.
"""

import argparse
import contextlib
import io
import json
import os
import shlex
import sys
from dataclasses import dataclass, field
from pathlib import Path

from styleseam.cli.app import run as styleseam
from styleseam.evaluation.tables import percent, table
from styleseam.files import write_text

MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"
SMOLLM = "HuggingFaceTB/SmolLM2-135M"
BASELINES = ("random", "never", "always")

EDGECONV = {"layers": 2, "max_length": 256}
SHORT = {"epochs": 1, "schedule": "linear", "max_length": 64, "threshold": "none"}
ENCODER = SHORT | {"learning_rate": 1e-4, "batch_of": "pieces", "batch_size": 8}
QLORA = SHORT | {"layers": 4, "learning_rate": 1e-3, "batch_size": 2}
IA3 = SHORT | {"layers": 4, "learning_rate": 1e-2}


@dataclass(frozen=True)
class Run:
    recipe: str
    data: str
    backbone: str
    settings: dict = field(default_factory=dict)
    split: str = "validation"
    baselines: bool = False
    sensitivity: bool = False
    grid: str | None = None
    """Makes the run a sweep, which is scored on the held-out part of the training data."""


MASKS = ",".join(f"{number:04b}" for number in range(16))
CLASSIFIERS = "gradient-boosting,svm,random-forest,naive-bayes,knn"
CUT = QLORA | {"max_length": 32, "documents": 700}

RUNS = {
    "stylometry": Run("stylometry", "pan25", MINILM),
    "stylometry-masks": Run("stylometry", "pan25", MINILM, {"documents": 300}, grid=f"mask={MASKS}"),
    "stylometry-classifiers": Run(
        "stylometry", "pan25", MINILM, {"documents": 300}, grid=f"classifier={CLASSIFIERS}"
    ),
    "edgeconv-official": Run(
        "edgeconv", "arascd/official", MULTILINGUAL_BERT, EDGECONV, "test", sensitivity=True
    ),
    "edgeconv-disjoint": Run(
        "edgeconv", "arascd/disjoint", MULTILINGUAL_BERT, EDGECONV, "test", sensitivity=True
    ),
    "bert-pair-pan24-easy": Run(
        "bert-pair", "pan24/easy", CROSS_ENCODER, ENCODER | {"documents": 1000}, baselines=True
    ),
    "sliding-window-pan24-easy": Run(
        "sliding-window", "pan24/easy", CROSS_ENCODER, ENCODER | {"documents": 1000}, baselines=True
    ),
    "qlora-pan24-easy": Run(
        "boundary-qlora", "pan24/easy", SMOLLM, QLORA | {"documents": 1500}, baselines=True
    ),
    "ia3-pan24-easy": Run("ia3", "pan24/easy", SMOLLM, IA3 | {"documents": 1500}, baselines=True),
    "qlora-pan22-boundary": Run("boundary-qlora", "pan22/dataset1", SMOLLM, CUT | {"truncation": "boundary"}),
    "qlora-pan22-only-first": Run(
        "boundary-qlora", "pan22/dataset1", SMOLLM, CUT | {"truncation": "only-first"}
    ),
    "qlora-pan22": Run(
        "boundary-qlora", "pan22/dataset1", SMOLLM, CUT | {"max_length": 96, "documents": 400}
    ),
    "qlora-arascd-easy": Run(
        "boundary-qlora", "arascd/official/easy", SMOLLM, QLORA | {"max_length": 48, "documents": 400}, "test"
    ),
    "ia3-pan25-medium": Run("ia3", "pan25/medium", SMOLLM, IA3 | {"max_length": 48, "documents": 300}),
    "sliding-window-pan24-hard": Run(
        "sliding-window", "pan24/hard", CROSS_ENCODER, ENCODER | {"documents": 700}
    ),
}


def make(target: Path, *arguments, keep_output=False):
    """Run a command unless `target`, which it writes or whose text it prints, is there."""
    if target.exists():
        return
    words = [str(argument) for argument in arguments]
    print(f"styleseam {shlex.join(words)}", file=sys.stderr)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        if styleseam(words):
            sys.exit(f"could not make {target}")
    if keep_output:
        write_text(target, printed.getvalue())


def make_run(run: Run, data: Path, work: Path, precision: str):
    data, model, solutions = data / run.data, work / "model", work / "solutions"
    settings = run.settings | {"precision": precision}
    training = [run.recipe, "--data", data, "-o", model, "--backbone", run.backbone]
    training += [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]
    if run.grid:
        choosing = ["--grid", run.grid, "--choose-documents", 150, "--resume"]
        make(work / "sweep.md", "sweep", *training, *choosing, keep_output=True)
        return
    split = ["--split", run.split]
    make(model, "train", *training, "--resume")
    make(
        work / "solved",
        "pan",
        "-i",
        data,
        *split,
        "-o",
        solutions,
        "--model",
        model,
        "--no-authors",
        keep_output=True,
    )
    scoring = ["--truth", data, *split, "--predictions", solutions, "--unseen-in", data]
    make(work / "figures.json", "evaluate", *scoring, "--format", "json", keep_output=True)
    if run.baselines:
        for name in BASELINES:
            make(work / name, "train", name, "--data", data, "-o", work / name)
        systems = [solutions, *(work / name for name in BASELINES)]
        make(work / "baselines.md", "compare", "--data", data, *split, *systems, keep_output=True)
    if run.sensitivity:
        make(
            work / "sensitivity.md", "sensitivity", "--data", data, *split, "--model", model, keep_output=True
        )


def report(work: Path):
    rows = []
    for name, run in RUNS.items():
        if (work / name / "figures.json").exists():
            measures = json.loads((work / name / "model" / "model.json").read_bytes())["provenance"][
                "measures"
            ]
            for figures in json.loads((work / name / "figures.json").read_bytes())["sets"].values():
                level, unseen = figures["level"] or "any", figures["unseen"]
                cut = percent(measures.get(f"{level}, share_cut")) if run.recipe != "edgeconv" else None
                whole = figures["changes"]["macro_f1"]
                rows.append([name, level, whole, unseen["macro_f1"], unseen["boundaries"], cut])
        elif not (work / name / "sweep.md").exists():
            rows.append([name, "not made", None, None, None, None])
    print(
        table(
            ["Run", "Level", "Macro F1", "On unseen units", "Unseen boundaries", "Training pairs cut"], rows
        )
    )
    for path in sorted(work.glob("*/*.md")):
        print(f"\n## {path.parent.name}: {path.stem}\n\n{path.read_text().rstrip()}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("runs", nargs="*", metavar="run", help="\n".join(RUNS))
    parser.add_argument("--precision", choices=["bfloat16", "float32"], default="bfloat16")
    parser.add_argument("--report", action="store_true", help="make nothing, and print the figures so far")
    options = parser.parse_args()
    if unknown := set(options.runs) - set(RUNS):
        parser.error(f"no such run: {', '.join(sorted(unknown))}")
    os.environ.setdefault("STYLESEAM_CACHE", str(options.work / "cache"))
    for name in [] if options.report else options.runs or RUNS:
        make_run(RUNS[name], options.data, options.work / name, options.precision)
    report(options.work)


if __name__ == "__main__":
    main()
