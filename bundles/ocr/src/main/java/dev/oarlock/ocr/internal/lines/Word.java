package dev.oarlock.ocr.internal.lines;

import dev.oarlock.vision.geometry.Quad;

/**
 * What stands between two spaces, or one Chinese or Japanese character.
 *
 * @param quad its part of the line's box, with corners in the same order
 * @param score from 0 to 1
 */
public record Word(String text, Quad quad, double score) {}
