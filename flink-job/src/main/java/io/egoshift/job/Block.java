package io.egoshift.job;

/** Packed edges or packed fragments, for the windows {@code first} to {@code last} of a key. */
@SuppressWarnings("ArrayRecordComponent")
public record Block(String key, long first, long last, byte[] bytes) {}
