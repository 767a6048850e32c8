package dev.oarlock.vision.internal.detect;

import dev.oarlock.core.Tensor;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.PictureModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the boxes of a PicoDet that was exported without its last steps, as PaddleOCR 2's layout
 * models were. For each stride it gives class scores, and then for each a distribution over the
 * distance to each side.
 */
final class PicoDetHead {
  private static final int MOST_OF_A_CLASS = 200;

  private final PictureModel model;
  private final int[] strides;
  private final double leastScore;
  private final double mostOverlap;
  private final int mostOfALevel;
  private final int mostKept;

  PicoDetHead(PictureModel model) {
    Description suppression = model.description().get("NMS");
    this.model = model;
    strides = model.description().get("fpn_stride").sizes(model.model().outputs().size() / 2);
    leastScore = suppression.get("score_threshold").number(0.4);
    mostOverlap = suppression.get("nms_threshold").number(0.5);
    mostOfALevel = limit(suppression.get("nms_top_k"), 1000);
    mostKept = limit(suppression.get("keep_top_k"), 100);
  }

  private static int limit(Description count, int otherwise) {
    int given = count.whole(otherwise, -1, Integer.MAX_VALUE);
    return given > 0 ? given : Integer.MAX_VALUE;
  }

  static boolean isOf(PictureModel model) {
    return model.model().outputs().size()
            == 2 * model.description().get("fpn_stride").texts().size()
        && model.output().shape().map(List::size).orElse(0) == 3;
  }

  List<Candidate> boxes(List<Tensor> outputs, Feeding.Fed fed) {
    Map<Integer, List<Candidate>> byClass = new TreeMap<>();
    for (int level = 0; level < strides.length; level++) {
      for (Candidate box :
          level(outputs.get(level), outputs.get(strides.length + level), strides[level], fed)) {
        byClass.computeIfAbsent(box.classId(), _ -> new ArrayList<>()).add(box);
      }
    }
    List<Candidate> kept = new ArrayList<>();
    for (List<Candidate> ofAClass : byClass.values()) {
      List<Candidate> best =
          ofAClass.stream().sorted(Candidate.BEST_FIRST).limit(MOST_OF_A_CLASS).toList();
      Candidate.suppressed(best, (better, next) -> better.overlap(next, 0) > mostOverlap).stream()
          .limit(mostKept)
          .forEach(kept::add);
    }
    return kept;
  }

  private List<Candidate> level(Tensor scores, Tensor distances, int stride, Feeding.Fed fed) {
    int columns = Math.ceilDiv(fed.batch().type().dim(3), stride);
    int cells = columns * Math.ceilDiv(fed.batch().type().dim(2), stride);
    int classes = scores.size() / cells;
    int bins = distances.size() / cells / 4;
    if (!Arrays.equals(scores.shape(), new int[] {1, cells, classes})
        || distances.size() != 4 * bins * cells) {
      throw model.refuse(
          "gives %s and %s for the %s cells of stride %s"
              .formatted(scores, distances, cells, stride));
    }
    float[] values = scores.toFloatArray();
    float[] peaks = new float[cells];
    for (int at = 0; at < values.length; at++) {
      peaks[at / classes] = Math.max(peaks[at / classes], values[at]);
    }
    List<Integer> best =
        IntStream.range(0, cells)
            .filter(cell -> peaks[cell] > leastScore)
            .boxed()
            .sorted(Comparator.comparingDouble(cell -> -peaks[cell]))
            .limit(mostOfALevel)
            .toList();
    List<Candidate> found = new ArrayList<>();
    for (int cell : best) {
      int[] place = {cell % columns, cell / columns};
      float[] sides = new float[4];
      for (int side = 0; side < 4; side++) {
        double reach = (side < 2 ? -1 : 1) * expectation(distances, (4 * cell + side) * bins, bins);
        sides[side] =
            (float)
                ((place[side % 2] + 0.5 + reach)
                    * stride
                    / (side % 2 == 0 ? fed.scaleX() : fed.scaleY()));
      }
      for (int classId = 0; classId < classes; classId++) {
        if (values[cell * classes + classId] > leastScore) {
          found.add(new Candidate(cell, classId, values[cell * classes + classId], sides));
        }
      }
    }
    return found;
  }

  private static double expectation(Tensor logits, int start, int bins) {
    double highest =
        IntStream.range(start, start + bins).mapToDouble(logits::getDouble).max().orElse(0);
    double total = 0;
    double weighted = 0;
    for (int bin = 0; bin < bins; bin++) {
      double weight = Math.exp(logits.getDouble(start + bin) - highest);
      total += weight;
      weighted += weight * bin;
    }
    return weighted / total;
  }
}
