package io.holdfast.live;

import io.holdfast.rules.RuleSet;
import io.holdfast.timeline.KindPattern;
import java.util.List;

/**
 * What the user wants read from a cluster.
 *
 * @param rules only those that will be judged
 * @param kinds as kubectl takes them; if there are none, the rules decide
 * @param namespaces empty for all
 * @param labelSelector empty for all objects
 * @param also the kinds to read whatever else is, and whatever their labels
 */
public record WatchRequest(
    RuleSet rules,
    List<String> kinds,
    List<String> namespaces,
    String labelSelector,
    List<KindPattern> also) {}
