package dev.oarlock.vision.internal.pdf.text;

import dev.oarlock.vision.content.Lettering;
import dev.oarlock.vision.internal.pdf.draw.GlyphKey;
import java.awt.Color;
import java.util.Optional;
import org.apache.pdfbox.pdmodel.font.PDFont;

/**
 * One glyph that a page shows.
 *
 * @param face what the font says of it
 * @param text what it stands for here; empty if a glyph before it stands for both
 * @param ink empty for a pattern, an outline or a blend, which are taken to show
 */
record Glyph(
    GlyphKey key,
    PDFont font,
    Face face,
    String text,
    Baseline place,
    Optional<Color> ink,
    Lettering lettering) {
  boolean isSpace() {
    return !text.isEmpty() && text.isBlank();
  }

  boolean hasText() {
    return !text.contains(Face.UNKNOWN);
  }

  boolean isDrawable() {
    return face.outline() != Face.Outline.MISSING;
  }

  /** Whether it is of the scripts that are written in squares, with no spaces. */
  boolean isFullWidth() {
    return !text.isEmpty() && Lettering.isWide(text.codePointAt(0));
  }

  Glyph withText(String other) {
    return new Glyph(key, font, face, other, place, ink, lettering);
  }

  Glyph at(Baseline other) {
    return new Glyph(key, font, face, text, other, ink, lettering);
  }
}
