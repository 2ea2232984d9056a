package io.egoshift.backtest.evaluation;

/** An alert, cut down to what scoring needs. Times are Unix milliseconds. */
record Detection(String ego, long at, long detectedAt) {}
