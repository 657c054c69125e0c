package io.holdfast.evidence;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The labels of an object, as far as they are known.
 *
 * @param complete false if only a node's roles are known
 */
public record Labels(Map<String, String> values, boolean complete) {
  /**
   * The key of the detail that has all of a snapshot's labels. It is absent if they are not known.
   */
  public static final String DETAIL = "labels";

  /** Begins the key of the label that gives a node a role. */
  public static final String ROLE = "node-role.kubernetes.io/";

  /** The labels as one text, such as {@code app=web,tier=}. Many objects share the same text. */
  public static String text(Map<String, String> labels) {
    return new TreeMap<>(labels)
        .entrySet().stream()
            .map(label -> plain(label.getKey()) + "=" + plain(label.getValue()))
            .collect(Collectors.joining(","))
            .intern();
  }

  /** No valid label has these characters. */
  private static String plain(String text) {
    return StringUtils.replaceChars(text, ",=\n", "   ");
  }

  /** Joins the texts of the labels that one object had at different times. */
  public static String joined(Stream<String> texts) {
    return texts.distinct().sorted().collect(Collectors.joining("\n"));
  }

  /** Each set of labels that a subject is known to have had. It is empty if none is known. */
  public static List<Labels> of(Map<String, String> details) {
    String texts = details.get(DETAIL);
    if (texts != null) {
      return Stream.of(texts.split("\n", -1))
          .map(text -> new Labels(pairs("", text), true))
          .toList();
    }
    String roles = details.getOrDefault(DetailKeys.ROLES, "");
    return roles.isEmpty() ? List.of() : List.of(new Labels(pairs(ROLE, roles), false));
  }

  private static Map<String, String> pairs(String prefix, String text) {
    Map<String, String> pairs = new TreeMap<>();
    for (String pair : StringUtils.split(text, ',')) {
      pairs.put(
          prefix + StringUtils.substringBefore(pair, '='), StringUtils.substringAfter(pair, '='));
    }
    return pairs;
  }

  /** Whether it is known if the object has a label with this key. */
  public boolean tells(String key) {
    return complete || key.startsWith(ROLE);
  }
}
