package dev.oarlock.document.internal.compose;

import dev.oarlock.document.internal.page.Draft;
import dev.oarlock.document.internal.sheet.Marker;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Script;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.vision.content.Tag;
import dev.oarlock.vision.structure.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What each passage of a page is. */
record Kinds(Draft page, Style style) {
  enum Kind {
    TEXT,
    HEADING,
    ITEM,
    CAPTION,
    FOOTNOTE,
    CODE
  }

  /** The share of the page's height, from its foot, in which notes stand. */
  private static final double FOOT = 0.3;

  /** Of the passages of one column. */
  List<Kind> of(List<Passage> column) {
    List<Kind> kinds =
        new ArrayList<>(IntStream.range(0, column.size()).mapToObj(at -> of(column, at)).toList());
    int notes = column.size();
    while (notes > 0
        && isSmallAndLow(column.get(notes - 1))
        && kinds.get(notes - 1) != Kind.CAPTION) {
      notes--;
    }
    boolean belowText =
        notes > 0
            && kinds.get(notes - 1) != Kind.HEADING
            && column.get(notes - 1).size() > 0.95 * style.em();
    for (int at = notes; belowText && at < column.size(); at++) {
      kinds.set(at, kinds.get(at) == Kind.TEXT ? Kind.FOOTNOTE : kinds.get(at));
    }
    return kinds;
  }

  private boolean isSmallAndLow(Passage passage) {
    Rect sheet = page.levelling().page();
    return passage.size() < 0.93 * style.em()
        && passage.rect().top() > sheet.bottom() - FOOT * sheet.height();
  }

  private Kind of(List<Passage> column, int at) {
    Passage passage = column.get(at);
    Optional<Passage> next = column.stream().skip(at + 1L).findFirst();
    String text = passage.lines().stream().map(Span::text).collect(Collectors.joining(" "));
    Optional<Role> role = page.role(passage.rect());
    Tag.Kind tagged = style.tag(passage).map(Tag::kind).orElse(Tag.Kind.OTHER);
    if (tagged == Tag.Kind.CAPTION || Script.beginsCaption(text)) {
      return Kind.CAPTION;
    } else if (tagged != Tag.Kind.ITEM && Headings.isOne(passage, text, style, role, next)) {
      return Kind.HEADING;
    } else if (passage.lines().stream().allMatch(style::isCode)
        && !text.matches("\\S*(://|@)\\S*")) {
      return Kind.CODE;
    } else if (tagged == Tag.Kind.ITEM
        || Marker.of(text).filter(marker -> isMeant(marker, column)).isPresent()) {
      return Kind.ITEM;
    } else if (tagged == Tag.Kind.NOTE || role.equals(Optional.of(Role.FOOTNOTE))) {
      return Kind.FOOTNOTE;
    }
    return role.equals(Optional.of(Role.CAPTION)) && passage.lines().size() <= 3
        ? Kind.CAPTION
        : Kind.TEXT;
  }

  /** An initial or a dash begins an item only among others. */
  private static boolean isMeant(Marker marker, List<Passage> column) {
    boolean doubtful = marker.kind() == Marker.Kind.DASH || marker.number().matches("[A-Z]\\.");
    return !marker.rest().isEmpty()
        && (!doubtful
            || column.stream().flatMap(other -> Marker.of(other.first().text()).stream()).count()
                > 1);
  }
}
