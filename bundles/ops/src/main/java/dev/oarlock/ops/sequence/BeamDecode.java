package dev.oarlock.ops.sequence;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Datum;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorArray;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.DynamicOperator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Follows the steps of {@code beam_search} back, to each source's sentences, best first. */
@Operator(
    name = "beam_search_decode",
    inputs = {"ids", "scores"},
    outputs = {"sentence_ids", "sentence_scores"})
public record BeamDecode(long endId) implements DynamicOperator {
  private record Word(long id, double score) {}

  private static List<Tensor> steps(List<Datum> slot) {
    if (slot.getFirst() instanceof TensorArray(List<Tensor> steps)
        && !steps.isEmpty()
        && steps.stream().allMatch(step -> step.type().lod().size() == 2)) {
      return steps;
    }
    throw new BadInputException(
        "found " + slot + ", where the steps of a beam search are expected");
  }

  @Override
  public void compute(Call call) {
    List<Tensor> ids = steps(call.data(0));
    List<Tensor> scores = steps(call.data(1));
    Checks.count("steps", ids.size(), scores.size());
    int count = ids.getFirst().type().lod().getFirst().size() - 1;
    for (int step = 0; step < ids.size(); step++) {
      Checks.count("sources", count, ids.get(step).type().lod().getFirst().size() - 1);
      Checks.count("scores", ids.get(step).size(), scores.get(step).size());
    }
    List<Integer> sources = new ArrayList<>(List.of(0));
    List<Integer> starts = new ArrayList<>(List.of(0));
    List<Word> words = new ArrayList<>();
    for (int source = 0; source < count; source++) {
      for (List<Word> sentence : sentences(ids, scores, source)) {
        words.addAll(sentence.reversed());
        starts.add(words.size());
      }
      sources.add(starts.size() - 1);
    }
    Tensor totals = Tensor.zeros(scores.getFirst().type().withShape(words.size()));
    for (int at = 0; at < words.size(); at++) {
      totals.setDouble(at, words.get(at).score);
    }
    List<List<Integer>> lod = List.of(sources, starts);
    call.setOutput(
        0, Tensor.of(words.stream().mapToLong(Word::id).toArray(), words.size()).withLod(lod));
    call.setOutput(1, totals.withLod(lod));
  }

  /** Each from its last word to its first, with one end mark at most. */
  private List<List<Word>> sentences(List<Tensor> ids, List<Tensor> scores, int source) {
    List<List<Word>> sentences = new ArrayList<>();
    List<Integer> places = new ArrayList<>();
    for (int step = ids.size() - 1; step >= 0; step--) {
      List<Integer> sources = ids.get(step).type().lod().getFirst();
      List<Integer> prefixes = ids.get(step).type().lod().getLast();
      if (places.isEmpty()) {
        for (int at = prefixes.get(sources.get(source));
            at < prefixes.get(sources.get(source + 1));
            at++) {
          places.add(at);
          sentences.add(new ArrayList<>());
        }
      }
      for (int beam = 0; beam < places.size(); beam++) {
        int place =
            Checks.index(places.get(beam), Math.min(ids.get(step).size(), prefixes.getLast()));
        Word word = new Word(ids.get(step).getLong(place), scores.get(step).getDouble(place));
        if (word.id != endId || sentences.get(beam).isEmpty()) {
          sentences.get(beam).add(word);
        }
        int prefix = sources.get(source);
        while (prefix + 1 < prefixes.size() && prefixes.get(prefix + 1) <= place) {
          prefix++;
        }
        places.set(beam, prefix);
      }
    }
    sentences.sort(Comparator.comparingDouble(sentence -> -sentence.getFirst().score));
    return sentences;
  }
}
