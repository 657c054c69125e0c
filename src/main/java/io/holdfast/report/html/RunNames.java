package io.holdfast.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Shortens the paths and links of runs to the parts that tell them apart. */
final class RunNames {
  private static final int LONG_NAME = 30;

  private RunNames() {}

  /** The names differ if the paths do. */
  static List<String> of(List<String> paths) {
    List<List<String>> parts =
        withoutSharedEnd(paths.stream().map(path -> List.of(path.split("/", -1))).toList());
    String[] names = new String[paths.size()];
    for (int depth = 1; Arrays.asList(names).contains(null); depth++) {
      List<String> ends = new ArrayList<>();
      Map<String, Integer> counts = new HashMap<>();
      for (List<String> path : parts) {
        String end = String.join("/", path.subList(Math.max(0, path.size() - depth), path.size()));
        ends.add(end);
        counts.merge(end, 1, Integer::sum);
      }
      for (int i = 0; i < names.length; i++) {
        if (names[i] == null
            && (counts.getOrDefault(ends.get(i), 0) == 1 || depth >= parts.get(i).size())) {
          names[i] = ends.get(i);
        }
      }
    }
    return withoutSharedStart(names);
  }

  /** Drops what all paths end in, such as {@code artifacts/build-log.txt.gz}. */
  private static List<List<String>> withoutSharedEnd(List<List<String>> paths) {
    boolean shared =
        paths.size() > 1
            && paths.stream().allMatch(path -> path.size() > 1)
            && paths.stream().map(path -> path.get(path.size() - 1)).distinct().count() == 1;
    return shared
        ? withoutSharedEnd(paths.stream().map(path -> path.subList(0, path.size() - 1)).toList())
        : paths;
  }

  /** Long names, such as those of CI's jobs, often begin with the same words. */
  private static List<String> withoutSharedStart(String[] names) {
    int start = StringUtils.getCommonPrefix(names).lastIndexOf('-');
    boolean shorten =
        names.length > 1
            && start > 3
            && Stream.of(names).anyMatch(name -> name.length() > LONG_NAME);
    return Stream.of(names).map(name -> shorten ? "..." + name.substring(start) : name).toList();
  }
}
