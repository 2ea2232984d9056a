"""The baseline for `egoshift backtest`: Python sets, with ruptures' KernelCPD re-run after each snapshot.

It does less than egoshift, to its own advantage: it compares alter sets, and finds no ties and no summaries.

usage: kernel_backtest.py FILE.csv WINDOW_DAYS
"""
import csv
import sys
from collections import defaultdict

import numpy as np
import ruptures

BUFFER, SHORTEST, PENALTY = 32, 3, 2.0


def change_in(snapshots: list[set]) -> int | None:
    columns = {alter: column for column, alter in enumerate(set().union(*snapshots))}
    signal = np.zeros((len(snapshots), len(columns)))
    for row, snapshot in zip(signal, snapshots):
        row[[columns[alter] for alter in snapshot]] = 1
    ends = ruptures.KernelCPD(kernel="cosine", min_size=SHORTEST).fit_predict(signal, pen=PENALTY)
    return ends[0] if len(ends) > 1 else None


def main(path: str, days: str) -> None:
    size = int(days) * 86400
    graphs = defaultdict(lambda: defaultdict(set))
    with open(path, newline="", encoding="utf-8") as file:
        rows = csv.reader(file)
        next(rows)
        for source, target, time in rows:
            graph = graphs[int(time) // size]
            graph[source].add(target)
            graph[target].add(source)

    buffers = defaultdict(list)
    for window in sorted(graphs):
        graph = graphs.pop(window)
        for ego, alters in graph.items():
            buffer = buffers[ego]
            buffer.append(alters)
            del buffer[:-BUFFER]
            if len(buffer) >= 2 * SHORTEST and (cut := change_in(buffer)):
                print(ego, window)
                del buffer[:cut]


main(*sys.argv[1:])
