package dev.oarlock.ocr.internal.searchable;

import java.util.HashSet;
import java.util.Set;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDPage;

/**
 * Adds to a page's resources where they are, shared or inherited. PDFBox misses a change that lies
 * two dictionaries deep in an object, so each on the way is marked for the update.
 */
final class Resources {
  private Resources() {}

  /** Its own, an ancestor's, or else new ones. */
  static COSDictionary ofPage(PDPage page) {
    Set<COSDictionary> seen = new HashSet<>();
    for (COSDictionary node = page.getCOSObject();
        node != null && seen.add(node);
        node = node.getCOSDictionary(COSName.PARENT)) {
      if (node.getCOSDictionary(COSName.RESOURCES) != null) {
        return opened(node, COSName.RESOURCES);
      }
    }
    return opened(page.getCOSObject(), COSName.RESOURCES);
  }

  /** Gives it a name that is free among those of its kind, unless it has one. */
  static COSName add(COSDictionary resources, COSName kind, COSBase resource) {
    COSDictionary named = opened(resources, kind);
    COSName name = named.getKeyForValue(resource);
    for (int number = named.size(); name == null; number++) {
      if (!named.containsKey("Ocr" + number)) {
        name = COSName.getPDFName("Ocr" + number);
        named.setItem(name, resource);
      }
    }
    return name;
  }

  private static COSDictionary opened(COSDictionary parent, COSName key) {
    COSDictionary child = parent.getCOSDictionary(key);
    if (child == null) {
      child = new COSDictionary();
      child.setDirect(true);
      parent.setItem(key, child);
    }
    parent.setNeedToBeUpdated(true);
    return child;
  }
}
