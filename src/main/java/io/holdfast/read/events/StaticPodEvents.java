package io.holdfast.read.events;

import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the messages in which an operator says that a static pod is ready, or did not show up. */
public final class StaticPodEvents {
  private static final String NOT_SHOWN_UP = "static pod lifecycle failure";
  private static final String READY = "because static pod is ready";
  private static final Pattern FAILURE =
      Pattern.compile(
          "static pod lifecycle failure - static pod: \"[^\"]++\" in namespace: \"([^\"/]++)\" for"
              + " revision: (\\d{1,9}) on node: \"([^\"/]++)\" didn't show up[^\\n"
              + "]*+");
  private static final Pattern SUCCESS =
      Pattern.compile("node \"([^\"/]++)\" from revision \\d++ to (\\d{1,9}) " + READY);

  private StaticPodEvents() {}

  public static boolean isIn(String message) {
    return message.contains(NOT_SHOWN_UP) || message.contains(READY);
  }

  /** Returns what a message shows. {@code namespace} is the operator's own. */
  public static Optional<Occurrence> parse(
      String namespace, String message, Instant at, FileLocation source) {
    Matcher failure = FAILURE.matcher(message);
    if (failure.find()) {
      State state = new State(failure.group(2), "MissingStaticPod", failure.group());
      return of(failure.group(1), failure.group(3), Names.MISSING, state, at, source);
    }
    Matcher success = SUCCESS.matcher(message);
    return success.find()
        ? of(
            namespace.replaceFirst("-operator$", ""),
            success.group(1),
            Names.REVISION,
            State.of(success.group(2)),
            at,
            source)
        : Optional.empty();
  }

  private static Optional<Occurrence> of(
      String namespace, String node, String signal, State state, Instant at, FileLocation source) {
    return Optional.ofNullable(ClusterKnowledge.builtIn().staticPods().get(namespace))
        .map(
            pod ->
                new Occurrence(
                    new Subject(Kind.STATIC_POD, namespace, pod + ":" + node),
                    signal,
                    state,
                    at,
                    at,
                    Map.of("node", node),
                    false,
                    source));
  }
}
