"""Times ruptures' cosine kernel search on ego-network sequences.

usage: python ruptures_cosine.py FILE K [FILE K]...

Prints one line for each file: the median time in milliseconds to fit and predict K segments.
Reading the file and building its snapshot-by-edge matrix are not timed.
"""

import gzip
import json
import statistics
import sys
import time

import numpy as np
import ruptures

LEAST_SECONDS = 0.5


def matrix(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        snapshots = [[tuple(sorted(edge)) for edge in json.loads(line)["edges"]] for line in lines]
    columns = {edge: column for column, edge in enumerate(sorted(set().union(*snapshots)))}
    signal = np.zeros((len(snapshots), len(columns)))
    for row, edges in enumerate(snapshots):
        signal[row, [columns[edge] for edge in edges]] = 1
    return signal


def seconds(signal, k):
    start = time.perf_counter()
    ruptures.KernelCPD(kernel="cosine", min_size=1).fit(signal).predict(n_bkps=k - 1)
    return time.perf_counter() - start


def main(arguments):
    for path, k in zip(arguments[::2], arguments[1::2]):
        signal = matrix(path)
        times = []
        while sum(times) < LEAST_SECONDS:
            times.append(seconds(signal, int(k)))
        print(1000 * statistics.median(times))


if __name__ == "__main__":
    main(sys.argv[1:])
