package io.egoshift.core.track;

/** Takes what the tracker finds. */
public interface Findings {
    void segment(Segment segment);

    void alert(Alert alert);
}
