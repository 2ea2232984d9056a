package io.egoshift.core.graph;

/** The hashes from which alters and ties were left out of a sample. */
public record Cutoffs(long alter, long tie) {
    public static final Cutoffs NONE = new Cutoffs(Hashes.NO_CUTOFF, Hashes.NO_CUTOFF);

    public boolean cutAnything() {
        return alter != Hashes.NO_CUTOFF || tie != Hashes.NO_CUTOFF;
    }

    public Cutoffs lowest(Cutoffs other) {
        return other.cutAnything() ? new Cutoffs(Math.min(alter, other.alter), Math.min(tie, other.tie)) : this;
    }
}
