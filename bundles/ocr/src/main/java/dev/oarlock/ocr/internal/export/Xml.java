package dev.oarlock.ocr.internal.export;

/** Keeps any text mere text in XML, and in XHTML that is parsed as HTML. */
final class Xml {
  private Xml() {}

  /** With a space before it. */
  static String attribute(String name, Object value) {
    return " " + name + "=\"" + escape(value.toString()) + "\"";
  }

  /** For content, or an attribute in either quotes. What XML 1.0 cannot hold becomes U+FFFD. */
  static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int character : text.codePoints().toArray()) {
      switch (character) {
        case '&' -> escaped.append("&amp;");
        case '<' -> escaped.append("&lt;");
        case '>' -> escaped.append("&gt;");
        case '"', '\'', '\t', '\n', '\r' -> escaped.append("&#" + character + ";");
        default -> escaped.appendCodePoint(isAllowed(character) ? character : 0xFFFD);
      }
    }
    return escaped.toString();
  }

  private static boolean isAllowed(int character) {
    return !Character.isISOControl(character)
        && Character.getType(character) != Character.SURROGATE
        && character != 0xFFFE
        && character != 0xFFFF;
  }
}
