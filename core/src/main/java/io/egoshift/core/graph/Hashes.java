package io.egoshift.core.graph;

/** The hashes behind samples, colours and ties. Stored state depends on them, so they never change. */
public final class Hashes {
    /** A cutoff above every hash. */
    public static final long NO_CUTOFF = Long.MAX_VALUE;

    private Hashes() {}

    /** FNV-1a over UTF-16 code units, then mixed. */
    static long of(String id) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < id.length(); i++) {
            hash = (hash ^ id.charAt(i)) * 0x100000001b3L;
        }
        return mix(hash);
    }

    /** The hash of an undirected pair. */
    public static long of(Node a, Node b) {
        return mix(a.hash() + b.hash());
    }

    /** SplitMix64's finaliser, cut to 62 bits so that hashes are positive and their sums fit. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return (mixed ^ (mixed >>> 31)) >>> 2;
    }
}
