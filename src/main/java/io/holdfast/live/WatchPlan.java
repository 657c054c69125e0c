package io.holdfast.live;

import io.holdfast.judge.NeededKinds;
import io.holdfast.knowledge.WatchKnowledge;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses what to read among the resources that a cluster serves. Secrets and config maps are never
 * among it.
 */
final class WatchPlan {
  private final WatchRequest request;
  private final List<ApiResource> served;
  private final WatchKnowledge knowledge = WatchKnowledge.builtIn();
  private final Set<ApiResource> judged = new LinkedHashSet<>();
  private final Set<ApiResource> context = new LinkedHashSet<>();
  private final List<String> missing = new ArrayList<>();

  WatchPlan(WatchRequest request, List<ApiResource> served) {
    this.request = request;
    this.served = served.stream().filter(resource -> !resource.kind().info().secret()).toList();
    if (request.kinds().isEmpty()) {
      addForRules();
    } else {
      request.kinds().forEach(this::addNamed);
    }
    context.addAll(matching(request.also()));
  }

  /** Throws {@link BadInputException} if the user names a kind that is never read. */
  static void requireNoSecrets(WatchRequest request, List<ApiResource> served) {
    for (String word : request.kinds()) {
      if (served.stream()
          .filter(resource -> resource.isCalled(word))
          .findFirst()
          .filter(resource -> resource.kind().info().secret())
          .isPresent()) {
        throw new BadInputException("--kind " + word + ": secrets and config maps are never read");
      }
    }
  }

  /** The words of {@code --kind} that the cluster has no resource for. */
  List<String> missing() {
    return missing;
  }

  /** Suggests a resource for such a word, after a semicolon. */
  String hint(String word) {
    return Spelling.nearMiss(
            word, served.stream().flatMap(one -> Stream.of(one.name(), one.plural())).toList())
        .map(name -> "; did you mean " + name + "?")
        .orElse("");
  }

  /** Whether the user has named a namespace whose workloads none of the rules is for. */
  boolean leavesOutWorkloads() {
    return request.kinds().isEmpty()
        && !request.namespaces().isEmpty()
        && !judged.isEmpty()
        && judged.stream().noneMatch(resource -> resource.kind().info().isOther());
  }

  List<WatchTarget> targets() {
    List<WatchTarget> targets = new ArrayList<>();
    for (ApiResource resource : served) {
      if (judged.contains(resource) || context.contains(resource)) {
        for (String namespace :
            resource.namespaced() && !request.namespaces().isEmpty()
                ? request.namespaces()
                : List.of("")) {
          String selector = judged.contains(resource) ? request.labelSelector() : "";
          targets.add(
              new WatchTarget(
                  resource,
                  namespace,
                  selector,
                  !judged.contains(resource) && resource.kind().equals(Kind.POD)));
        }
      }
    }
    return targets;
  }

  private void addNamed(String word) {
    List<ApiResource> found =
        served.stream().filter(resource -> resource.isCalled(word)).limit(1).toList();
    judged.addAll(
        found.isEmpty()
            ? served.stream().filter(resource -> resource.categories().contains(word)).toList()
            : found);
    if (found.isEmpty()
        && served.stream().noneMatch(resource -> resource.categories().contains(word))) {
      missing.add(word);
    }
  }

  private void addForRules() {
    boolean openShift = !matching(WatchKnowledge.patterns(knowledge.openShiftKinds())).isEmpty();
    for (Rule rule : request.rules().rules()) {
      for (Rule.Case one : rule.cases()) {
        NeededKinds needed = NeededKinds.of(one);
        // An assertion is for operators on OpenShift, and for any kind elsewhere. So is the set
        // "default".
        boolean forAnyKind =
            !openShift
                && (one.selector().isForOtherKinds()
                    || (!rule.exceptable() && one.selector().names().isEmpty()));
        List<ApiResource> subjects = new ArrayList<>(matching(needed.judged()));
        if (forAnyKind
            || (!one.selector().isForOtherKinds()
                && needed.judged().stream().anyMatch(KindPattern::isWildcard))) {
          served.stream().filter(this::isUsual).forEach(subjects::add);
        }
        judged.addAll(subjects);
        if (!subjects.isEmpty()
            || needed.judged().stream()
                .anyMatch(kind -> knowledge.foundIn().containsKey(kind.name()))) {
          addContext(needed);
        }
      }
    }
    if (openShift && !judged.isEmpty()) {
      context.addAll(
          matching(WatchKnowledge.patterns(knowledge.factKinds())).stream()
              .filter(
                  facts ->
                      judged.stream()
                          .anyMatch(
                              one ->
                                  one.kind().info().ownReader() && !one.kind().equals(Kind.NODE)))
              .toList());
    }
    if (openShift) {
      request.rules().exceptions().stream()
          .filter(
              one ->
                  request.rules().rules().stream()
                      .anyMatch(
                          rule -> rule.exceptable() && Glob.anyMatches(one.rules(), rule.id())))
          .map(NeededKinds::of)
          .forEach(this::addContext);
    }
  }

  private void addContext(NeededKinds needed) {
    // A pod that a rule names must be a subject, and not only evidence on other subjects.
    matching(needed.named())
        .forEach(resource -> (resource.kind().equals(Kind.POD) ? judged : context).add(resource));
    if (needed.named().stream().anyMatch(KindPattern::isWildcard)) {
      served.stream().filter(this::isUsual).forEach(context::add);
    }
    context.addAll(matching(needed.context()));
  }

  private boolean isUsual(ApiResource resource) {
    boolean custom =
        !knowledge.builtInGroups().matcher(resource.group()).find()
            && (resource.hasStatus()
                || !knowledge.platformGroups().matcher(resource.group()).find());
    return resource.verbs().contains("watch")
        && (resource.namespaced() || request.namespaces().isEmpty())
        && (custom
            || WatchKnowledge.patterns(knowledge.usualKinds()).stream()
                .anyMatch(pattern -> matches(pattern, resource)));
  }

  private List<ApiResource> matching(List<KindPattern> patterns) {
    return served.stream()
        .filter(
            resource ->
                patterns.stream()
                    .anyMatch(pattern -> !pattern.isWildcard() && matches(pattern, resource)))
        .toList();
  }

  /** OpenShift has a Node of its own in another group, and others have a Subscription. */
  private static boolean matches(KindPattern pattern, ApiResource resource) {
    return pattern.matches(resource.kind())
        && (pattern.group() != null
            || Kind.named(pattern.name())
                .map(known -> known.info().group().equals(resource.group()))
                .orElse(true));
  }
}
