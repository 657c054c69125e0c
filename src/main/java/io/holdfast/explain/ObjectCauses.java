package io.holdfast.explain;

import io.holdfast.diagnosis.Diagnosis;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.recording.OlmObject;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Follows each faulty object to the first broken link of its chain: from a Subscription to its
 * catalog, plan and CSV, and from a CSV or a workload to its pod.
 */
final class ObjectCauses {
  /** What a controller adds to a workload's name to name a ReplicaSet or a pod. */
  private static final Pattern GENERATED_SUFFIX =
      Pattern.compile("(-[bcdfghjklmnpqrstvwxz2456789]{5,10}){1,2}$|-\\d++$");

  private final ClusterState now;
  private final SortedMap<Subject, Symptom> faults;
  private final Map<List<Object>, List<Symptom>> byKindAndNamespace;

  /**
   * Faults that are one and the same, such as those of a workload's pods, under what they share.
   */
  private final Map<List<Object>, Symptom> firstAlike = new HashMap<>();

  private final Map<List<String>, Symptom> podOfWorkload = new HashMap<>();

  ObjectCauses(ClusterState now) {
    this.now = now;
    this.faults = new ObjectFaults(now).find();
    this.byKindAndNamespace =
        faults.values().stream()
            .collect(
                Collectors.groupingBy(
                    fault -> List.of(fault.subject().kind(), fault.subject().namespace())));
    for (Symptom fault : faults.values()) {
      firstAlike.putIfAbsent(likeness(fault), fault);
      if (fault.subject().is(Kind.POD)) {
        podOfWorkload.putIfAbsent(workload(fault.subject()), fault);
      }
    }
  }

  List<Cause> find() {
    Map<Symptom, Set<Symptom>> chains = new LinkedHashMap<>();
    for (Symptom fault : faults.values()) {
      List<Symptom> path = new ArrayList<>(List.of(fault));
      for (Optional<Symptom> next = causeOf(fault);
          next.isPresent() && !path.contains(next.get());
          next = causeOf(next.get())) {
        path.add(next.get());
      }
      chains.computeIfAbsent(path.get(path.size() - 1), root -> new LinkedHashSet<>()).addAll(path);
    }
    return chains.entrySet().stream()
        .map(chain -> cause(chain.getKey(), chain.getValue()))
        .toList();
  }

  private Cause cause(Symptom root, Set<Symptom> links) {
    Stream<Symptom> consequences =
        Stream.concat(
                waitingSubscriptions(links), links.stream().filter(link -> !link.equals(root)))
            .sorted(
                Comparator.comparing((Symptom link) -> !link.subject().is(Kind.SUBSCRIPTION))
                    .thenComparing(Symptom::subject));
    Diagnosis diagnosis = now.diagnose(root);
    String summary =
        Cause.summary(
            root.subject().qualifiedName(),
            "is " + StringUtils.uncapitalize(root.state()),
            root.reason(),
            diagnosis);
    return Cause.of(summary, false, root, diagnosis)
        .withLinks(List.of(), Stream.concat(consequences, Stream.of(root)).toList());
  }

  /**
   * The Subscriptions that report no fault of their own, and wait on a plan or a CSV of the chain.
   */
  private Stream<Symptom> waitingSubscriptions(Set<Symptom> links) {
    return links.stream()
        .map(Symptom::subject)
        .filter(link -> link.is(Kind.INSTALL_PLAN) || link.is(Kind.CLUSTER_SERVICE_VERSION))
        .flatMap(
            link ->
                now.subjects(Kind.SUBSCRIPTION).stream()
                    .filter(
                        one ->
                            one.namespace().equals(link.namespace())
                                && !faults.containsKey(one)
                                && (olm(one).csvs().contains(link.name())
                                    || olm(one).field(OlmObject.INSTALL_PLAN).equals(link.name()))))
        .distinct()
        .map(one -> new Symptom(one, "waits on it", null, "", "", olm(one).source()));
  }

  private Optional<Symptom> causeOf(Symptom fault) {
    Subject subject = fault.subject();
    Optional<Symptom> cause;
    if (subject.is(Kind.SUBSCRIPTION)) {
      cause = ofSubscription(fault);
    } else if (subject.is(Kind.INSTALL_PLAN)) {
      cause = beside(subject, Kind.OPERATOR_GROUP).findFirst();
    } else if (subject.is(Kind.CLUSTER_SERVICE_VERSION)) {
      cause = ofCsv(fault);
    } else if (subject.is(Kind.CLUSTER_EXTENSION)) {
      cause =
          beside(subject, Kind.CLUSTER_OBJECT_SET)
              .filter(revision -> workload(revision.subject()).get(1).equals(subject.name()))
              .findFirst();
    } else {
      cause =
          Optional.ofNullable(
              subject.is(Kind.POD)
                  ? null
                  : podOfWorkload.get(List.of(subject.namespace(), subject.name())));
    }
    return cause.or(
        () ->
            Optional.ofNullable(firstAlike.get(likeness(fault)))
                .filter(first -> !first.equals(fault)));
  }

  private Optional<Symptom> ofSubscription(Symptom fault) {
    Subject subject = fault.subject();
    OlmObject subscription = olm(subject);
    boolean unresolved = now.is(subject, "ResolutionFailed", Names.TRUE);
    if (unresolved || now.is(subject, "CatalogSourcesUnhealthy", Names.TRUE)) {
      return now.subjects(Kind.CATALOG_SOURCE).stream()
          .filter(
              catalog ->
                  fault.message().contains(" " + catalog.name() + "/")
                      || catalog.name().equals(subscription.field("source"))
                      || !unresolved)
          .flatMap(catalog -> Stream.ofNullable(faults.get(catalog)))
          .findFirst();
    }
    return Stream.concat(
            beside(subject, Kind.INSTALL_PLAN)
                .filter(
                    plan ->
                        subscription.field(OlmObject.INSTALL_PLAN).equals(plan.subject().name())
                            || subscription.mayBeOfSameOperator(olm(plan.subject()))),
            Stream.concat(
                beside(subject, Kind.OPERATOR_GROUP),
                beside(subject, Kind.CLUSTER_SERVICE_VERSION)
                    .filter(csv -> subscription.csvs().contains(csv.subject().name()))))
        .findFirst();
  }

  private Optional<Symptom> ofCsv(Symptom fault) {
    Subject csv = fault.subject();
    List<String> deployments =
        List.of(now.recording().history(csv).detail(DetailKeys.DEPLOYMENTS).split(",", -1));
    Predicate<String> isOwn =
        name ->
            deployments.contains(name)
                || fault.message().contains("deployment " + name + " ")
                || fault.message().contains("\"" + name + "\"");
    return Stream.of(
            beside(csv, Kind.OPERATOR_GROUP),
            beside(csv, Kind.INSTALL_PLAN)
                .filter(plan -> olm(plan.subject()).csvs().contains(csv.name())),
            beside(csv, Kind.DEPLOYMENT)
                .filter(deployment -> isOwn.test(deployment.subject().name())),
            beside(csv, Kind.POD).filter(pod -> isOwn.test(workload(pod.subject()).get(1))),
            now.failingPod(csv).stream())
        .flatMap(links -> links)
        .findFirst();
  }

  private Stream<Symptom> beside(Subject subject, Kind kind) {
    return byKindAndNamespace.getOrDefault(List.of(kind, subject.namespace()), List.of()).stream();
  }

  /**
   * OLM gives one error to all the Subscriptions of a namespace, and a workload's pods fail alike.
   */
  private static List<Object> likeness(Symptom fault) {
    Subject subject = fault.subject();
    Object shared =
        subject.is(Kind.POD)
            ? workload(subject)
            : subject.is(Kind.SUBSCRIPTION) && fault.message().contains(": ")
                ? fault.message()
                : subject.is(Kind.OPERATOR_GROUP) ? "" : subject.name();
    return List.of(subject.kind(), subject.namespace(), fault.reason(), shared);
  }

  /** The namespace and the name of the workload that an object's name suggests. */
  private static List<String> workload(Subject subject) {
    return List.of(subject.namespace(), GENERATED_SUFFIX.matcher(subject.name()).replaceFirst(""));
  }

  private OlmObject olm(Subject subject) {
    return new OlmObject(now.recording().history(subject));
  }
}
