from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import t
from sklearn import metrics as reference

from styleseam.evaluation.authors import author_estimates, error_rates, matched_weight
from styleseam.evaluation.metrics import auc, count_documents, estimates, score
from styleseam.evaluation.significance import five_part_t_test, paired_bootstrap
from styleseam.training.pan_data import tune_threshold


def pairs(values):
    return st.lists(st.tuples(values, values), min_size=1, max_size=12).map(
        lambda rows: list(map(list, zip(*rows, strict=True)))
    )


@given(pairs(st.integers(0, 1)))
def test_measures_agree_with_scikit_learn(labels):
    def measured(average):
        return reference.precision_recall_fscore_support(
            *labels, labels=[0, 1], average=average, zero_division=0
        )

    precision, recall, f1, _ = measured(None)
    assert score(*labels) == pytest.approx(
        {
            "macro_f1": measured("macro")[2],
            "weighted_f1": measured("weighted")[2],
            "precision": precision.mean(),
            "recall": recall.mean(),
            "accuracy": reference.accuracy_score(*labels),
            "change_f1": f1[1],
            "change_precision": precision[1],
            "change_recall": recall[1],
        }
    )


@given(*[st.lists(st.integers(0, 4), min_size=1, max_size=9)] * 2)
def test_auc_agrees_with_scikit_learn_through_ties(positive, negative):
    expected = reference.roc_auc_score([1] * len(positive) + [0] * len(negative), positive + negative)
    assert auc(np.array(positive), np.array(negative)) == pytest.approx(expected)


def test_author_f1_agrees_with_scikit_learn():
    truths, predictions = [[1, 2, 1, 3], [1, 1, 2]], [[1, 2, 3, 4], [1, 2, 2]]
    flat = (np.concatenate(side) for side in (truths, predictions))
    expected = reference.f1_score(*flat, labels=[1, 2, 3], average="macro")
    assert author_estimates(truths, predictions)["macro_f1"]["value"] == pytest.approx(expected)


@given(pairs(st.integers(0, 3)))
def test_matching_is_the_best_of_all_renamings(labels):
    truth, predicted = np.array(labels)
    weights = np.arange(1, len(truth) + 1)
    best = max(weights[np.array(names)[predicted] == truth].sum() for names in permutations(range(4)))
    assert matched_weight(truth, predicted, weights) == best


def test_an_unmatched_author_is_wholly_wrong():
    assert error_rates([1, 2, 2, 2], [1, 1, 1, 1]) == pytest.approx((1 / 4, 1 - (0 + 3 / 4) / 2))
    assert error_rates([1, 2, 1], [5, 3, 5]) == (0, 0)


def test_intervals_resample_documents_not_boundaries():
    def interval(copies):
        found = estimates(count_documents([[1] * copies] * 40, [[1] * copies, [0] * copies] * 20))["accuracy"]
        return found["low"], found["value"], found["high"]

    assert interval(1) == interval(50) == pytest.approx((0.345, 0.5, 0.655), abs=0.03)


def test_the_t_test_on_five_documents_matches_the_formula():
    truth = [0, 0, 0, 1, 1, 1]
    wrong = [[1 - label for label in truth[:errors]] + truth[errors:] for errors in (0, 1, 1, 2, 4)]
    gains = np.array([1 - score(truth, one)["macro_f1"] for one in wrong])
    expected = 2 * t.sf(gains.mean() / (gains.std(ddof=1) / 5**0.5), 4)
    perfect, worse = count_documents([truth] * 5, [truth] * 5), count_documents([truth] * 5, wrong)
    assert five_part_t_test(perfect, worse) == pytest.approx(expected)
    assert five_part_t_test(perfect[:4], worse[:4]) is None
    assert five_part_t_test(worse, worse) == paired_bootstrap(worse, worse)[1] == 1


def test_equally_good_systems_seldom_differ():
    generator, p_values = np.random.default_rng(1), []
    for _ in range(40):
        truth = generator.random((60, 8)) < 0.4
        one, other = (count_documents(truth, truth ^ (generator.random(truth.shape) < 0.2)) for _ in range(2))
        p_values.append([five_part_t_test(one, other), paired_bootstrap(one, other)[1]])
    assert (np.mean(np.array(p_values) < 0.05, axis=0) <= 0.15).all()
    assert np.mean(p_values, axis=0) == pytest.approx([0.5, 0.5], abs=0.15)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 100)), min_size=1, max_size=20))
def test_no_threshold_beats_the_tuned_one(rows):
    truth, scores = np.array(rows).T / [[1], [100]]
    threshold, f1 = tune_threshold(truth, scores)
    assert f1 == score(truth, scores >= threshold)["macro_f1"]
    assert f1 == max(score(truth, scores >= other / 100)["macro_f1"] for other in range(1, 100))
