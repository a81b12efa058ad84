"""The five classifiers that the stylometry paper compares, saved as ONNX."""

from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file
from skl2onnx import to_onnx
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from styleseam.models.stylometry import CLASSIFIER, SCALING, Table

Name = Literal["gradient-boosting", "svm", "random-forest", "naive-bayes", "knn"]

NEIGHBOURS = 15
"""Also the fewest boundaries that can be trained on."""
FOLDS = 3
"""Of the SVM's probability calibration, and so the fewest boundaries of either kind."""


def make(name: Name, seed: int) -> Any:
    return {
        "gradient-boosting": HistGradientBoostingClassifier(
            max_iter=400, learning_rate=0.04, max_features=0.3, l2_regularization=1.0, random_state=seed
        ),
        "svm": CalibratedClassifierCV(SVC(), cv=FOLDS, ensemble=False),
        "random-forest": RandomForestClassifier(min_samples_leaf=3, random_state=seed),
        "naive-bayes": GaussianNB(),
        "knn": KNeighborsClassifier(NEIGHBOURS),
    }[name]


def fit(classifier: Any, table: Table, changes: NDArray[np.int64], folder: Path, *, scale: bool) -> None:
    """Train `classifier` and write it to `folder`. `scale` first maps each feature's range to 0–1.

    The scaling stays outside the ONNX graph, which would round it otherwise and move values across splits.
    """
    low, high = table.min(0), table.max(0)
    if not scale:
        low, high = np.zeros_like(low), np.ones_like(high)
    extent = np.where(high > low, high - low, np.float32(1))
    classifier.fit((table - low) / extent, changes)
    graph = to_onnx(classifier, table[:1], options={id(classifier): {"zipmap": False}})
    folder.mkdir()
    (folder / CLASSIFIER).write_bytes(graph.SerializeToString())
    save_file({"low": low, "range": extent}, folder / SCALING)
