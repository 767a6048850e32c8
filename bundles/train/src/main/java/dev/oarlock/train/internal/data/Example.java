package dev.oarlock.train.internal.data;

import java.util.function.Supplier;

/**
 * A sample that is yet to be read.
 *
 * @param name a picture's path, or a place in a file
 * @param reader throws a {@code BadInputException} if it is unreadable
 */
public record Example(String name, Supplier<Sample> reader) {}
