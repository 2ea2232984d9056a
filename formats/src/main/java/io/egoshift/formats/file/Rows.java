package io.egoshift.formats.file;

import io.egoshift.core.graph.EdgeList;
import io.egoshift.formats.Rejection;
import io.egoshift.formats.field.RawEdge;
import java.io.Closeable;
import java.io.IOException;

/** One reading of a file's records, whatever its format. */
interface Rows extends Closeable {
    /** Moves to the next record and fills in its fields, or returns false at the end. A rejection is about that record. */
    boolean next(RawEdge edge) throws IOException, Rejection;

    /** The record's first line, or in an Avro container its number, from 1. */
    long position();

    byte[] original();

    /** Refuses a file in which the whole shows that some record was misread. */
    default void verify(EdgeList edges) {}
}
