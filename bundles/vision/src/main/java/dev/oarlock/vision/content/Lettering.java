package dev.oarlock.vision.content;

/**
 * How a word of a PDF's own text is set.
 *
 * @param mark the number of its marked content, by which a {@link Tag} is found; or {@link
 *     #UNMARKED} or {@link #ARTIFACT}
 */
public record Lettering(boolean bold, boolean fixedPitch, int mark) {
  /** The file does not say what the word is for. */
  public static final int UNMARKED = -1;

  /** The file says that it is no part of the content, as a running header is not. */
  public static final int ARTIFACT = -2;

  /** Of a word of which nothing is known. */
  public static final Lettering PLAIN = new Lettering(false, false, UNMARKED);

  /** Whether the character is of a script that is written in squares, with no spaces. */
  public static boolean isWide(int character) {
    return Character.isIdeographic(character)
        || (character >= 0x3000 && character <= 0x30FF)
        || (character >= 0xFF00 && character <= 0xFF60);
  }
}
