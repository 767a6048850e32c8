package dev.oarlock.ocr.internal.export;

import static dev.oarlock.ocr.internal.export.Runs.recognized;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class MarkupTest {
  private static final String NAME = "a \"b\"; <c> & 发票.tif";
  private static final String AWKWARD = "</span> &amp; \"x\" ]]> 𠀀";
  private static final List<PageText> PAGES =
      List.of(
          new PageText(
              2,
              400,
              300,
              0,
              List.of(
                  recognized(AWKWARD + " \u0007\uD800", 10, 60),
                  recognized("Two oars", -4, 20),
                  recognized(" ", 10, 100),
                  recognized("木箱40", 10, 140))),
          new PageText(3, 400, 300, 0, List.of()),
          new PageText(4, 400, 300, 90, List.of(recognized("Turned", 10, 20))));

  private static Document written(BiFunction<Appendable, String, PageWriter> format)
      throws Exception {
    StringBuilder out = new StringBuilder();
    PageWriter writer = format.apply(out, NAME);
    for (PageText page : PAGES) {
      writer.add(page);
    }
    writer.finish();
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(out.toString())));
  }

  private static List<String> all(Document document, String path) throws Exception {
    NodeList nodes =
        (NodeList)
            XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(path, document, XPathConstants.NODESET);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(at -> nodes.item(at).getTextContent())
        .toList();
  }

  @Test
  void hocrHasLinesInReadingOrderAndWordsOnThePageAsShown() throws Exception {
    Document hocr = written(Hocr::writer);
    assertThat(all(hocr, "//title")).containsExactly(NAME);
    assertThat(all(hocr, "//*[@class='ocr_page']/@title"))
        .hasSize(3)
        .endsWith("image \"a %22b%22%3B <c> & 发票.tif\"; bbox 0 0 300 400; ppageno 4");
    assertThat(all(hocr, "//*[@class='ocr_carea']/*[@class='ocr_par']/*[@class='ocr_line']"))
        .containsExactly("Two oars", AWKWARD + " \uFFFD\uFFFD", "木箱40", "Turned");
    assertThat(all(hocr, "//*[@class='ocrx_word']/@title"))
        .startsWith("bbox 0 20 26 40; x_wconf 100", "bbox 36 20 76 40; x_wconf 100");
    assertThat(all(hocr, "//*[@class='ocr_line']/@title"))
        .endsWith("bbox 260 10 280 70; textangle 270");
    assertThat(all(hocr, "//@id")).doesNotHaveDuplicates();
    assertThat(all(hocr, "//meta[@name='ocr-capabilities']/@content").getFirst().split(" ", -1))
        .containsAll(all(hocr, "//@class"));
  }

  @Test
  void altoHasTheSame() throws Exception {
    Document alto = written(Alto::writer);
    assertThat(all(alto, "//fileName")).containsExactly(NAME);
    assertThat(all(alto, "/alto/Layout/Page/@PHYSICAL_IMG_NR")).containsExactly("3", "4", "5");
    assertThat(all(alto, "//PrintSpace/TextBlock/TextLine/String/@CONTENT"))
        .containsExactly(
            "Two",
            "oars",
            "</span>",
            "&amp;",
            "\"x\"",
            "]]>",
            "𠀀",
            "\uFFFD\uFFFD",
            "木",
            "箱",
            "40",
            "Turned");
    assertThat(all(alto, "//TextLine[1]/SP")).hasSize(1);
    assertThat(all(alto, "//TextLine[3]/SP | //TextLine[not(String)]")).isEmpty();
    assertThat(
            all(
                alto,
                "//String[@CONTENT='Turned'][@HPOS=260][@VPOS=10][@WIDTH=20][@HEIGHT=60]/../../@ROTATION"))
        .containsExactly("270");
    assertThat(all(alto, "//@ID")).doesNotHaveDuplicates();
  }

  @Test
  void noPageGivesNoDocument() throws Exception {
    StringBuilder out = new StringBuilder();
    Hocr.writer(out, NAME).finish();
    Alto.writer(out, NAME).finish();
    assertThat(out).isEmpty();
  }
}
