"""Small data sets in the PAN layout, written by two invented kinds of writer."""

import json
import random
from itertools import pairwise

WORDS = "river stone market window letter garden engine harbour winter ladder candle bridge valley".split()  # noqa: SIM905


def sentence(author, generator):
    words = generator.choices(WORDS, k=generator.randint(5, 9))
    if author % 2:
        return f"The {words[0]} of the {' and the '.join(words[1:4])}, however, was in the {words[4]}."
    return f"yeah i think it's just {' '.join(words)} lol!!"


def write_problem(folder, name, units, truth=None):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"problem-{name}.txt").write_bytes("\n".join(units).encode())
    if truth is not None:
        write_json(folder / f"truth-problem-{name}.json", truth)


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


def changes_of(authors):
    return [int(left != right) for left, right in pairwise(authors)]


def write_set(folder, documents, seed=0):
    generator = random.Random(f"{seed} {folder.parent.name} {folder.name}")
    for number in range(1, documents + 1):
        turns = range(1, generator.randint(2, 5))
        authors = [2 - turn % 2 for turn in turns for _ in range(generator.randint(2, 3))]
        truth = {
            "authors": max(authors),
            "multi-author": int(max(authors) > 1),
            "changes": changes_of(authors),
            "paragraph-authors": authors,
        }
        write_problem(folder, number, [sentence(author, generator) for author in authors], truth)
    return folder


def printed(result):
    assert result.code == 0, result.err
    return json.loads(result.out)


def refused(result, code, *words):
    assert (result.code, result.out) == (code, ""), result
    (line,) = result.err.splitlines()
    assert all(word in line for word in words), line
