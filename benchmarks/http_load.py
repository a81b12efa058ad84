"""Many clients against `styleseam serve` on loopback: python -m benchmarks.http_load

Each client asks again as soon as it has an answer. Requests take turns between JSON and a multipart
file, and each names itself, so an answer that reaches the wrong client counts as wrong.
"""

import argparse
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx

import styleseam
from tests.web.harness import EXAMPLES, serve_command


def cases():
    """Texts and settings, each with the result that the library gives."""
    texts = [(EXAMPLES / name).read_text(encoding="utf-8") for name in ("two-authors.txt", "one-author.txt")]
    return [
        (text, rate, styleseam.detect(text, false_alarm=rate).to_dict())
        for text in texts
        for rate in (0.01, 0.05, 0.1)
    ]


def ask_until(deadline, url, number, expected):
    """Give the outcome, seconds and words of each request."""
    records = []
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        for turn in count(number):
            if (started := time.perf_counter()) >= deadline:
                break
            text, rate, result = expected[turn % len(expected)]
            name = f"{number}-{turn}.txt"
            body = (
                {"files": {"file": (name, text.encode())}}
                if turn % 2
                else {"json": {"text": text, "source": name}}
            )
            try:
                response = client.post("/v1/detect", params={"false_alarm": rate}, **body)
                right = response.is_success and response.json() == result | {"source": name}
                outcome = "right" if right else "refused" if response.status_code == 503 else "wrong"
            except httpx.TransportError:
                outcome = "lost"
            records.append((outcome, time.perf_counter() - started, result["words"]))
    return records


def measure(url, clients, seconds, expected):
    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        runs = pool.map(lambda number: ask_until(started + seconds, url, number, expected), range(clients))
        outcomes, latencies, words = zip(*(record for run in runs for record in run), strict=True)
    elapsed, totals = time.perf_counter() - started, Counter(outcomes)
    percentiles = statistics.quantiles(latencies, n=100, method="inclusive")
    print(
        f"| {clients} | {elapsed:.0f} | {totals['right']:,} | {totals['wrong']} | {totals['lost']} "
        f"| {totals['refused']} | {totals['right'] / elapsed:.1f} | {statistics.fmean(words):,.0f} "
        f"| {' / '.join(f'{1000 * percentiles[rank - 1]:,.0f}' for rank in (50, 95, 99))} |"
    )
    return totals.keys() == {"right"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    expected = cases()
    print(
        "| Clients | Seconds | Right | Wrong | Lost | Refused | Answers a second | Words a request "
        "| Latency in ms: median / 95% / 99% |"
    )
    print("| --- " * 9 + "|")
    with serve_command() as (url, _):
        alone = measure(url, 1, arguments.seconds / 6, expected)
        together = measure(url, arguments.clients, arguments.seconds, expected)
    raise SystemExit(0 if alone and together else 1)


if __name__ == "__main__":
    main()
