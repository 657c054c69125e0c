package io.holdfast.recording;

import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The last state of a Subscription or an InstallPlan, and how it refers to OLM's other objects. */
public record OlmObject(History history) {
  /** Signals that {@code kinds.yaml} declares. */
  public static final String INSTALL_PLAN = "installPlan";

  public static final String INSTALLED_CSV = "installedCSV";
  public static final String CURRENT_CSV = "currentCSV";

  public Subject subject() {
    return history.subject();
  }

  /** A signal's last value; empty if it has none. */
  public String field(String signal) {
    return history
        .signal(signal)
        .last()
        .map(Segment::value)
        .filter(value -> !value.equals(Names.ABSENT))
        .orElse("");
  }

  /** The CSVs that a plan installs, or that a Subscription has or wants. */
  public List<String> csvs() {
    return Stream.of("csvs", CURRENT_CSV, INSTALLED_CSV)
        .flatMap(signal -> Stream.of(field(signal).split(",", -1)))
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  /** The beginning of time if it is not known. */
  public long created() {
    return history.exists().spans(Truth.SURE).stream()
        .findFirst()
        .map(Span::from)
        .orElse(Ticks.BEGINNING);
  }

  public FileLocation source() {
    return history.signals().values().stream()
        .flatMap(signal -> signal.last().stream())
        .map(Segment::source)
        .findFirst()
        .orElse(FileLocation.of(""));
  }

  /**
   * For two objects of one namespace. It is true unless both name operators, and not the same one.
   */
  public boolean mayBeOfSameOperator(OlmObject other) {
    Set<String> own = operators();
    Set<String> others = other.operators();
    return own.isEmpty() || others.isEmpty() || !Collections.disjoint(own, others);
  }

  /**
   * The names by which it knows its operator: a package's, a Subscription's, and its CSVs' without
   * the version.
   */
  private Set<String> operators() {
    Set<String> names =
        csvs().stream()
            .map(csv -> csv.replaceFirst("[.-]v?\\d.*", ""))
            .collect(Collectors.toCollection(HashSet::new));
    Stream.of(field("package"), field("subscription"))
        .filter(name -> !name.isEmpty())
        .forEach(names::add);
    if (subject().is(Kind.SUBSCRIPTION)) {
      names.add(subject().name());
    }
    return names;
  }
}
