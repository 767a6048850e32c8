package dev.oarlock.vision.shared;

import java.util.List;

/**
 * A decoded page of a file.
 *
 * @param picture as it is meant to be seen; it spans the frame
 * @param warnings what was wrong with it and did not stop the decoder, such as damaged rows
 */
public record Page(Picture picture, Frame frame, List<String> warnings) {}
