package io.egoshift.job;

/** An encoded record on its way to a topic. */
@SuppressWarnings("ArrayRecordComponent")
public record Message(String topic, String key, byte[] value) {}
