"""Growing boosted trees, for the recipes that have them."""

import lightgbm
import numpy as np
from numpy.typing import NDArray

from styleseam.features.pairs import Matrix

PATIENCE = 40

Labelled = tuple[Matrix, NDArray[np.int64]]


def boost(train: Labelled, held_out: Labelled, *, trees: int, seed: int, **shape: float) -> lightgbm.Booster:
    """Stops once the loss on `held_out` stops falling. `shape` has further parameters of LightGBM."""
    parameters = {
        "objective": "binary",
        "min_data_in_leaf": min(max(len(train[1]) // 50, 1), 50),
        "lambda_l2": 10,
        "max_bin": 63,
        "seed": seed,
        "deterministic": True,
        "force_col_wise": True,
        "verbosity": -1,
    }
    return lightgbm.train(
        parameters | shape,
        lightgbm.Dataset(*train),
        trees,
        valid_sets=[lightgbm.Dataset(*held_out)],
        callbacks=[lightgbm.early_stopping(PATIENCE, verbose=False)],
    )
