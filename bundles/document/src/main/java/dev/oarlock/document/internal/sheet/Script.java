package dev.oarlock.document.internal.sheet;

import dev.oarlock.vision.content.Lettering;
import java.util.regex.Pattern;

/** What the characters of some text tell. */
public final class Script {
  private static final Pattern SENTENCE_END =
      Pattern.compile("[.!?:。！？：…؟।][\"'”’»)\\]）」』]*(?<!\\d\\.)\\d{0,2}$|\\d\\.$");

  private static final Pattern CAPTION =
      Pattern.compile(
          "(?iu:fig(ure|ura|\\.)?|tab(le|elle|leau|la|ela|ella|\\.)|abb(ildung|\\.)|chart|exhibit"
              + "|listing|scheme|plate|рис(унок|\\.)|таблица) ?[A-Z]?(\\d+([.\\-–]\\d+)*[a-z]?|[IVX]+)"
              + "($| ?[:.|—–-](?!\\d)| [\\p{Lu}(])"
              + "|[图圖図表] ?\\d+([.\\-]\\d+)*+(?![是为中所给显列])");

  private Script() {}

  /** Whether it begins in a script that is written in squares, with no spaces. */
  public static boolean isWide(String text) {
    return !text.isEmpty() && Lettering.isWide(text.codePointAt(0));
  }

  /** Whether it has more digits than letters. */
  public static boolean isFigure(String text) {
    return text.chars().map(at -> Character.isDigit(at) ? 1 : Character.isLetter(at) ? -1 : 0).sum()
        > 0;
  }

  public static boolean beginsInLowerCase(String text) {
    return !text.isEmpty() && Character.isLowerCase(text.codePointAt(0));
  }

  /** A footnote's number may follow the stop. */
  public static boolean endsSentence(String text) {
    return SENTENCE_END.matcher(text.substring(Math.max(0, text.length() - 8))).find();
  }

  /** Whether it begins as "Table 2." does, and not as "Table 2 shows". */
  public static boolean beginsCaption(String text) {
    return CAPTION.matcher(text).lookingAt();
  }
}
