"""Set the accuracy of benchmark models against their speed, in one go, and print a Markdown table.

    python benchmarks/pan.py pan25/hard pan25 MODEL [MODEL ...] [--plot docs/images/speed.png]

Each model solves the set's validation problems as `pan` does, with all the cores that it can use.
Loading is not timed. With --unquantised, the first model, a `stack`, is run again on its backbone in
PyTorch, to show what the encoder's export costs.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from styleseam.datasets.pan import load_problems
from styleseam.document import count_words
from styleseam.evaluation.metrics import estimates
from styleseam.evaluation.solving import count_solved, solve
from styleseam.evaluation.tables import table
from styleseam.models.folder import load_model


def unquantised(name, level):
    import numpy as np
    import torch

    from styleseam.models.neural.backbones import load_backbone
    from styleseam.models.neural.frozen import UnitVectors

    model = load_model(name)
    network, scorer = UnitVectors(load_backbone(model.manifest.provenance.backbone)), model.scorer(level)
    tokens_of = scorer.encoder.windower.alone

    @torch.inference_mode()
    def encode(units):
        return np.array([network(torch.tensor([tokens_of(unit)])).half().numpy() for unit in units])

    scorer.encoder = SimpleNamespace(encode=encode)
    model.manifest = replace(model.manifest, name=f"{model.manifest.name}, unquantised")
    return model


def measure(model, problems):
    solve(model, ["This loads the model.", "It is not timed."], problems[0].level)
    start = time.perf_counter()
    counts = count_solved(model, problems, None, model.manifest.name)
    seconds = time.perf_counter() - start
    words = sum(count_words(unit) for problem in problems for unit in problem.units)
    return model.manifest.name, estimates(counts)["macro_f1"], words / seconds


def draw(results, path):
    import matplotlib.pyplot as plt

    figure, axis = plt.subplots(figsize=(7, 4), layout="constrained")
    for name, f1, speed in results:
        errors = [[f1["value"] - f1["low"]], [f1["high"] - f1["value"]]]
        axis.errorbar(speed, f1["value"], errors, fmt="o", color="#1f5f8b")
        axis.annotate(name, (speed, f1["value"]), (7, -3), textcoords="offset points")
    axis.set(xscale="log", xlabel="Words a second", ylabel="Macro F1, with its 95% interval")
    axis.set_xlim(right=axis.get_xlim()[1] * 2)
    figure.savefig(path, dpi=90)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--documents", type=int, help="use only the first so many")
    parser.add_argument("--unquantised", action="store_true")
    parser.add_argument("--plot", type=Path)
    options = parser.parse_args()
    problems = load_problems(options.data, "validation")[: options.documents]
    results = [measure(load_model(name), problems) for name in options.models]
    if options.unquantised:
        results.append(measure(unquantised(options.models[0], problems[0].level), problems))
    rows = [[name, f1, f"{speed:,.0f}", f"{results[0][2] / speed:.2f}"] for name, f1, speed in results]
    print(table(["Model", "Macro F1", "Words a second", f"Time, in those of {results[0][0]}"], rows))
    if options.plot:
        draw(results, options.plot)


if __name__ == "__main__":
    main()
