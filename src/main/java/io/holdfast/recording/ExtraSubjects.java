package io.holdfast.recording;

import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The subjects that are no objects of the API: alerts, backends, repeated events, static pods and
 * containers. They are kept apart until a rule names their kind, so they change no other verdict.
 *
 * @param end the first tick after all the evidence, theirs included
 */
public record ExtraSubjects(SortedMap<Subject, History> histories, long end) {
  public static final ExtraSubjects NONE = new ExtraSubjects(new TreeMap<>(), Ticks.BEGINNING);

  /** The name of the subject that stands for all of its kind on which nothing was recorded. */
  public static final String OTHERS = "(others)";

  /**
   * The detail of a subject whose records have no time, and were placed at the start of their run.
   */
  public static final String TIME_GUESSED = "timeGuessed";

  /**
   * The name without what tells its instances apart: {@code KubePodNotReady} of {@code
   * KubePodNotReady:dns-1}.
   */
  public static String baseName(Subject subject) {
    int colon = subject.name().indexOf(':');
    return colon > 0 && subject.kind().info().extra()
        ? subject.name().substring(0, colon)
        : subject.name();
  }

  /** The histories of one kind, {@link #OTHERS} among them. */
  public Stream<History> of(Kind kind) {
    return histories.values().stream().filter(history -> history.subject().is(kind));
  }

  /**
   * The history of a subject on which nothing was recorded; empty if its kind was not recorded at
   * all.
   */
  public Optional<History> quiet(Subject subject) {
    return Optional.ofNullable(histories.get(Subject.of(subject.kind(), OTHERS)))
        .map(others -> others.withSubject(subject));
  }
}
