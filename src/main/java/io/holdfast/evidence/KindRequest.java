package io.holdfast.evidence;

import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the rules ask of the readers.
 *
 * @param named the kinds to read even in an OpenShift dump, which holds far more than is judged
 * @param fields the signals that rule files declare, for each kind
 */
public record KindRequest(List<KindPattern> named, Map<KindPattern, List<FieldSignal>> fields) {
  public static final KindRequest NONE = new KindRequest(List.of(), Map.of());

  /** This request, and every kind that is no object of the API. */
  public KindRequest withExtraKinds() {
    Stream<KindPattern> extra =
        Kind.all().stream().filter(kind -> kind.info().extra()).map(KindPattern::of);
    return new KindRequest(Stream.concat(named.stream(), extra).toList(), fields);
  }

  /** Disruption budgets are always read, since they explain a drain. */
  public boolean names(Kind kind) {
    return kind.equals(Kind.POD_DISRUPTION_BUDGET)
        || named.stream().anyMatch(pattern -> pattern.matches(kind));
  }

  /** The built-in and the declared signals of a kind. A declared one replaces one of its name. */
  public List<FieldSignal> fieldsOf(Kind kind) {
    Map<String, FieldSignal> all = new LinkedHashMap<>();
    kind.info().allSignals().forEach((name, path) -> all.put(name, FieldSignal.parse(name, path)));
    List<FieldSignal> builtIn = List.copyOf(all.values());
    fields.forEach(
        (pattern, declared) -> {
          if (pattern.matches(kind)) {
            declared.forEach(signal -> all.put(signal.name(), withKnownFallback(signal, builtIn)));
          }
        });
    return List.copyOf(all.values());
  }

  /** Kubernetes leaves out a count of 0, and the built-in signal of the same field says so. */
  private static FieldSignal withKnownFallback(FieldSignal declared, List<FieldSignal> builtIn) {
    return builtIn.stream()
        .filter(known -> declared.fallback() == null && known.paths().equals(declared.paths()))
        .findFirst()
        .map(known -> new FieldSignal(declared.name(), declared.paths(), known.fallback()))
        .orElse(declared);
  }
}
