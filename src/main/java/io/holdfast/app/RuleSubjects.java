package io.holdfast.app;

import io.holdfast.evidence.KindRequest;
import io.holdfast.evidence.Labels;
import io.holdfast.evidence.Warning;
import io.holdfast.health.HealthSignals;
import io.holdfast.recording.ExtraSubjects;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.rules.Glob;
import io.holdfast.rules.LabelSelector;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.SignalDefinition;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Adds to a recording the subjects and signals that only some rules need. */
final class RuleSubjects {
  private RuleSubjects() {}

  static Recording addTo(Recording recording, RuleSet rules) {
    Recording withHealth = HealthSignals.addTo(recording, rules);
    ExtraSubjects extra = recording.extra();
    if (extra.histories().isEmpty()) {
      return withHealth;
    }
    KindRequest request = rules.request();
    Map<Subject, History> wanted = new TreeMap<>(extra.histories());
    Set<Warning> warnings = new LinkedHashSet<>();
    wanted.keySet().removeIf(subject -> !request.names(subject.kind()));
    for (Selector selector :
        rules.chosenCases().map(Rule.Case::selector).filter(one -> !one.ifPresent()).toList()) {
      for (Subject subject : unrecorded(selector, extra)) {
        Optional<String> doubt = likelyTypo(subject, selector, extra);
        doubt.ifPresent(text -> warnings.add(new Warning(Warning.Code.NO_MATCH, text, null)));
        Subject own =
            doubt.isPresent() && subject.name().equals(ExtraSubjects.OTHERS)
                ? new Subject(subject.kind(), subject.namespace(), "(mistyped)")
                : subject;
        Optional.ofNullable(wanted.get(own))
            .or(() -> extra.quiet(own))
            .map(quiet -> doubt.isPresent() ? History.unknown(own, false) : quiet)
            .ifPresent(quiet -> wanted.put(own, withLabelsOf(selector, quiet)));
      }
    }
    return withHealth.plus(List.copyOf(wanted.values())).plusWarnings(warnings);
  }

  /** Adds every alert, backend, event, static pod and container of which something was recorded. */
  static Recording addAllTo(Recording recording, RuleSet rules) {
    return HealthSignals.addTo(recording, rules)
        .plus(recording.extra().histories().values().stream().filter(History::seen).toList());
  }

  /**
   * The subjects that stand for all that a selector is for, and of which nothing was recorded. So a
   * rule on an alert that never fired has a subject too.
   */
  private static List<Subject> unrecorded(Selector selector, ExtraSubjects extra) {
    String namespace =
        selector.namespaces().isEmpty() || Glob.anyMatches(selector.namespaces(), "")
            ? ""
            : selector.namespaces().get(0).text();
    List<Subject> found = new ArrayList<>();
    for (Kind kind : selector.kinds().stream().filter(one -> one.info().extra()).toList()) {
      if (selector.names().isEmpty()) {
        found.add(new Subject(kind, namespace, ExtraSubjects.OTHERS));
      }
      for (Glob name : selector.names()) {
        Subject named =
            Subject.parse(name.text()).orElse(new Subject(kind, namespace, name.text()));
        if (extra
            .of(kind)
            .noneMatch(known -> name.matches(known.subject()) && selector.matches(known))) {
          found.add(named);
        } else if (!kind.equals(Kind.ALERT) && !kind.equals(Kind.BACKEND)) {
          // Only these two have the time in which they were not watched in their own signals.
          found.add(
              new Subject(kind, named.namespace(), named.name() + ":" + ExtraSubjects.OTHERS));
        }
      }
    }
    return found.stream()
        .filter(
            subject ->
                !extra.histories().containsKey(subject)
                    || subject.name().equals(ExtraSubjects.OTHERS))
        .toList();
  }

  /**
   * Silence on a name proves nothing if the name is mistyped. Every backend that was polled is on
   * record.
   */
  private static Optional<String> likelyTypo(
      Subject subject, Selector selector, ExtraSubjects extra) {
    List<History> recorded = extra.of(subject.kind()).filter(History::seen).toList();
    String start = "no " + subject.kind().apiName() + " has the ";
    if (!subject.name().endsWith(ExtraSubjects.OTHERS)) {
      List<String> names =
          recorded.stream().map(one -> ExtraSubjects.baseName(one.subject())).distinct().toList();
      Optional<String> meant =
          names.contains(subject.name())
              ? Optional.empty()
              : Spelling.nearMiss(subject.name(), names)
                  .or(
                      () ->
                          names.stream()
                              .filter(name -> name.startsWith(subject.name() + "-"))
                              .findFirst());
      if (meant.isPresent() || (subject.is(Kind.BACKEND) && !recorded.isEmpty())) {
        return Optional.of(
            start + "name '" + subject.name() + "'" + meant.map(Spelling::didYouMean).orElse(""));
      }
    }
    for (LabelSelector.Requirement required :
        selector.labels().requirements().stream().filter(one -> !one.negated()).toList()) {
      Stream<String> usual =
          required.key().equals(Names.SEVERITY)
              ? SignalDefinition.of(Names.SEVERITY).values().stream()
              : Stream.empty();
      List<String> values =
          Stream.concat(
                  usual,
                  recorded.stream()
                      .flatMap(one -> Labels.of(one.details()).stream())
                      .flatMap(labels -> Stream.ofNullable(labels.values().get(required.key()))))
              .toList();
      List<String> keys =
          Stream.concat(
                  Stream.of(Names.SEVERITY).filter(key -> subject.is(Kind.ALERT)),
                  recorded.stream()
                      .flatMap(one -> Labels.of(one.details()).stream())
                      .flatMap(labels -> labels.values().keySet().stream()))
              .distinct()
              .toList();
      Optional<String> meantKey =
          keys.contains(required.key())
              ? Optional.empty()
              : Spelling.nearMiss(required.key(), keys);
      if (meantKey.isPresent()) {
        return Optional.of(start + "label " + required.key() + Spelling.didYouMean(meantKey.get()));
      }
      for (String value : required.values()) {
        // Pods' names differ by a letter or two, so only the letter case gives a typo away.
        Optional<String> meant =
            values.stream()
                .filter(value::equalsIgnoreCase)
                .findFirst()
                .filter(other -> !values.contains(value));
        if (meant.isPresent()) {
          return Optional.of(
              start + "label " + required.key() + "=" + value + Spelling.didYouMean(meant.get()));
        }
      }
    }
    return Optional.empty();
  }

  private static History withLabelsOf(Selector selector, History quiet) {
    Map<String, String> labels = new TreeMap<>();
    selector.labels().requirements().stream()
        .filter(one -> !one.negated())
        .forEach(one -> labels.put(one.key(), one.values().isEmpty() ? "" : one.values().get(0)));
    String texts =
        Labels.joined(
            Stream.concat(
                Stream.ofNullable(quiet.details().get(Labels.DETAIL)),
                Stream.of(Labels.text(labels))));
    return new History(
        quiet.subject(),
        quiet.signals(),
        quiet.otherConditions(),
        quiet.exists(),
        quiet.windows(),
        Map.of(Labels.DETAIL, texts),
        quiet.pods(),
        false);
  }
}
