package io.holdfast.recording;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses which operators a message of the cluster-version operator names, and in what state. */
public final class CvoMessage {
  public static final String WAITING = "Waiting";
  public static final String SLOW = "Slow";
  public static final String BLOCKED = "Blocked";

  private static final String NAMES = "([a-z0-9][a-z0-9-]*+(?:, [a-z0-9][a-z0-9-]*+)*+)";

  private static final Pattern FAULT =
      Pattern.compile("[Cc]luster operators? " + NAMES + " (?:is|are) (degraded|not available)");

  /** A later phrase overrides an earlier one. */
  private static final List<Map.Entry<Pattern, String>> PHRASES =
      List.of(
          Map.entry(Pattern.compile("waiting on " + NAMES), WAITING),
          Map.entry(
              Pattern.compile("[Cc]luster operators? " + NAMES + " (?:is|are) (?:still )?updating"),
              WAITING),
          Map.entry(Pattern.compile("(?<![\\w-])" + NAMES + " over \\d++ minutes"), SLOW),
          Map.entry(
              Pattern.compile("(?:waiting up to \\d++ minutes on|for these operators:) " + NAMES),
              BLOCKED),
          Map.entry(FAULT, BLOCKED));

  private CvoMessage() {}

  /** Returns "degraded" or "not available", if a message says that of the operator. */
  public static Optional<String> faultOf(String operator, String message) {
    return FAULT
        .matcher(message)
        .results()
        .filter(found -> List.of(found.group(1).split(", ", -1)).contains(operator))
        .map(found -> found.group(2))
        .findFirst();
  }

  /** Returns Waiting, Slow or Blocked for each operator that the messages name. */
  public static Map<String, String> operatorStates(List<String> messages) {
    Map<String, String> named = new LinkedHashMap<>();
    for (Map.Entry<Pattern, String> phrase : PHRASES) {
      for (String message : messages) {
        phrase
            .getKey()
            .matcher(message)
            .results()
            .flatMap(found -> Stream.of(found.group(1).split(", ", -1)))
            .forEach(name -> named.put(name, phrase.getValue()));
      }
    }
    return named;
  }
}
