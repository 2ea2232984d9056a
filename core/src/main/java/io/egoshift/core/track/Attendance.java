package io.egoshift.core.track;

/** In how many snapshots on each side of a boundary each alter and tie appears, and what that amounts to. */
final class Attendance {
    /** A regular is in at least two of a side's snapshots, and in one of every so many. */
    private static final int REGULAR_ONE_IN = 4;
    /** A regular has come or gone if it is this many times as frequent on one side as on the other. */
    private static final int CHANGE_FACTOR = 3;

    enum Fate {
        CAME,
        WENT,
        STAYED,
        PASSED
    }

    private final int[] before;
    private final int[] after;
    private final int snapshotsBefore;
    private final int snapshotsAfter;

    Attendance(EdgeSets edges, int cut, int snapshots) {
        before = edges.appearances(0, cut);
        after = edges.appearances(cut, snapshots);
        snapshotsBefore = cut;
        snapshotsAfter = snapshots - cut;
    }

    int before(int element) {
        return before[element];
    }

    int after(int element) {
        return after[element];
    }

    Fate fate(int element) {
        boolean was = isRegular(before[element], snapshotsBefore);
        boolean is = isRegular(after[element], snapshotsAfter);
        if (is && rateAfter(element) >= CHANGE_FACTOR * rateBefore(element)) {
            return Fate.CAME;
        }
        if (was && rateBefore(element) >= CHANGE_FACTOR * rateAfter(element)) {
            return Fate.WENT;
        }
        return was || is ? Fate.STAYED : Fate.PASSED;
    }

    /** How much more frequent it is on one side than on the other. */
    long change(int element) {
        return Math.abs(rateAfter(element) - rateBefore(element));
    }

    /** How frequent it is on its rarer side. */
    long steadiness(int element) {
        return Math.min(rateBefore(element), rateAfter(element));
    }

    // Both rates are scaled by the product of the sides' lengths, to stay whole.
    private long rateBefore(int element) {
        return (long) before[element] * snapshotsAfter;
    }

    private long rateAfter(int element) {
        return (long) after[element] * snapshotsBefore;
    }

    private static boolean isRegular(int count, int snapshots) {
        return count >= 2 && REGULAR_ONE_IN * count >= snapshots;
    }
}
