package io.egoshift.formats.field;

import io.egoshift.formats.Rejection;

/** Reads the text of a time as Unix milliseconds, rounded down. */
public interface TimeReader {
    long millis(String text) throws Rejection;
}
