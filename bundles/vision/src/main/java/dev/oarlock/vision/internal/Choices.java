package dev.oarlock.vision.internal;

import dev.oarlock.core.BadInputException;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.PageLimits;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What the caller has set, over what a model's description says. */
public record Choices(Map<String, Description> options, Optional<List<String>> labels) {
  public static final Choices NONE = new Choices(Map.of(), Optional.empty());

  private static final String MAX_PIXELS = "max_pixels";

  public Choices with(String name, String text) {
    String key = name.replace('-', '_');
    Map<String, Description> more = new TreeMap<>(options);
    more.put(key, Description.ofOption(key, text));
    return new Choices(more, labels);
  }

  public Choices withLabels(List<String> names) {
    return new Choices(options, Optional.of(List.copyOf(names)));
  }

  public Description get(String name, Description otherwise) {
    return options.getOrDefault(name, otherwise);
  }

  /** An option that no description has. */
  public Description get(String name) {
    return get(name, Description.ofOption(name, ""));
  }

  public PageLimits limits() {
    int pixels =
        get(MAX_PIXELS).whole((int) PageLimits.DEFAULT.maxPixels(), 1, PageLimits.MOST_PIXELS);
    return new PageLimits(pixels, PageLimits.DEFAULT.pdfScale());
  }

  /** An option that would do nothing is a mistake of the caller's. */
  public void allowOnly(String role, String... names) {
    for (String name : options.keySet()) {
      if (!name.equals(MAX_PIXELS) && !List.of(names).contains(name)) {
        String own = names.length == 0 ? "" : String.join(", ", names) + " and ";
        throw new BadInputException(
            "a " + role + " has no option " + name + ", only " + own + MAX_PIXELS);
      }
    }
  }
}
