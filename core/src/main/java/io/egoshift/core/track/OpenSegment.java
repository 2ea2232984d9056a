package io.egoshift.core.track;

/**
 * Where an ego's current segment starts, and what has been published of it.
 *
 * @param firstOrdinal how many snapshots the ego had before it
 * @param version that of its last published record, or 0
 * @param publishedLength its number of snapshots in that record, or 0
 */
public record OpenSegment(long firstWindow, long firstOrdinal, int version, long publishedLength) {
    static OpenSegment startingAt(long window, long ordinal) {
        return new OpenSegment(window, ordinal, 0, 0);
    }

    OpenSegment published(long length) {
        return new OpenSegment(firstWindow, firstOrdinal, version + 1, length);
    }
}
