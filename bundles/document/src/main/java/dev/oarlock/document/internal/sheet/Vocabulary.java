package dev.oarlock.document.internal.sheet;

import dev.oarlock.vision.content.Lettering;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Joins lines, and tells by the words that it has met whether a hyphen at the end belongs. */
public final class Vocabulary {
  private static final int MOST_WORDS = 100_000;
  private static final int LONGEST_WORD = 64;
  private static final Pattern WORD = Pattern.compile("\\p{L}++(?:-\\p{L}++){0,8}");
  private static final Pattern BROKEN = Pattern.compile("((?:\\p{L}+-)*)(\\p{L}+)[-‐]$");
  private static final Pattern ADDRESS = Pattern.compile("(?:://|www\\.)\\S*[/=_-]$|://$");
  private static final Set<String> PREFIXES = Set.of("non", "self", "well", "half", "cross");
  private static final Set<String> CONJUNCTIONS = Set.of("and", "or", "und", "oder");

  private final Set<String> words = new HashSet<>();

  /** Of each line, only the words that cannot be parts of a broken one. */
  public void learn(List<Span> lines) {
    if (words.size() > MOST_WORDS) {
      words.clear();
    }
    for (Span line : lines) {
      String text = line.text().toLowerCase(Locale.ROOT);
      WORD.matcher(text)
          .results()
          .filter(word -> word.start() > 0 && !text.startsWith("-", word.end()))
          .forEach(word -> words.add(word.group()));
    }
  }

  public String join(List<String> lines) {
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      if (!text.isEmpty() && !line.isEmpty()) {
        prepare(text, line);
      }
      text.append(line);
    }
    // TeX's habit of writing a double quotation mark as two single ones.
    return text.toString().replace("‘‘", "“").replace("’’", "”");
  }

  /** Drops a hyphen, adds a space, or does neither. */
  private void prepare(StringBuilder text, String next) {
    String end = text.substring(Math.max(text.lastIndexOf(" ") + 1, text.length() - LONGEST_WORD));
    int last = text.codePointBefore(text.length());
    if (ADDRESS.matcher(end).find() && !Character.isUpperCase(next.charAt(0))) {
      return;
    }
    if ("-‐–—".indexOf(last) < 0 || end.length() < 2) {
      text.append(Lettering.isWide(last) || Script.isWide(next) ? "" : " ");
      return;
    }
    Matcher broken = BROKEN.matcher(end);
    Matcher rest = WORD.matcher(next);
    if (!broken.find() || !rest.lookingAt()) {
      return;
    }
    String head = broken.group(2).toLowerCase(Locale.ROOT);
    String tail = rest.group().toLowerCase(Locale.ROOT);
    boolean sameCase =
        Script.beginsInLowerCase(next) || (isInCapitals(end) && isInCapitals(rest.group()));
    boolean known = words.contains(head + tail);
    if (!known && CONJUNCTIONS.contains(tail) && next.startsWith(" ", rest.end())) {
      text.append(' ');
    } else if (known || (sameCase && broken.group(1).isEmpty() && !isCompound(head, tail))) {
      text.setLength(text.length() - 1);
    }
  }

  private static boolean isInCapitals(String word) {
    return word.length() > 2 && word.chars().noneMatch(Character::isLowerCase);
  }

  private boolean isCompound(String head, String tail) {
    return words.contains(head + "-" + tail)
        || PREFIXES.contains(head)
        || head.length() == 1
        || tail.matches("(of|to|the|and|in|by|a)-.*")
        || (head.length() > 3 && tail.length() > 3 && words.contains(head) && words.contains(tail));
  }
}
