package io.egoshift.formats.file;

import java.util.List;

/**
 * The shape of a file of delimited text.
 *
 * @param skippedLines how many lines its title and header take
 * @param header the header's cells, or none
 * @param width how many cells a row should have at most
 * @param indexes where the source, the target and perhaps the time are
 * @param numericIds the indexes of the id columns that hold whole numbers
 */
record Table(
        char separator,
        long skippedLines,
        List<String> header,
        int width,
        List<Integer> indexes,
        List<Integer> numericIds,
        String timeName) {}
