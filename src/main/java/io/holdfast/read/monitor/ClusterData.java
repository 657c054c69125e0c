package io.holdfast.read.monitor;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.FileLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads CI's description of the cluster and the job, from {@code cluster-data} or a build log. */
public final class ClusterData {
  private static final Pattern IN_LOG = Pattern.compile("bestMatch for \\{(Release:[^}]*+)\\}");
  private static final Pattern BUILD_ID = Pattern.compile("/(\\d+)/?$");

  private ClusterData() {}

  public static boolean isClusterData(DocumentNode document) {
    return document.has("Release")
        && (document.has("Topology") || document.has("Platform") || document.has("FromRelease"));
  }

  public static void read(DocumentNode document, EvidenceBuilder builder) {
    builder.format(InputFormat.CLUSTER_DATA);
    Map<String, String> fields = document.texts();
    List<DocumentNode> history = document.get("ClusterVersionHistory").elements();
    if (!history.isEmpty()) {
      fields.put("ToVersion", history.get(0).text());
    }
    if (history.size() > 1) {
      fields.put("FromRelease", history.get(1).text());
    }
    add(fields, builder.source(document.line()), builder);
  }

  /** The description of the cluster in a build log's line, or null if the line has none. */
  static @Nullable String inLog(String line) {
    Matcher matcher = line.contains("bestMatch for {") ? IN_LOG.matcher(line) : null;
    return matcher != null && matcher.find() ? matcher.group(1) : null;
  }

  static void readFromLog(String description, int line, EvidenceBuilder builder) {
    Map<String, String> fields = new HashMap<>();
    for (String word : description.split(" ", -1)) {
      int colon = word.indexOf(':');
      if (colon > 0) {
        fields.put(word.substring(0, colon), word.substring(colon + 1));
      }
    }
    add(fields, builder.source(line), builder);
  }

  public static void jobLink(DocumentNode link, EvidenceBuilder builder) {
    Matcher id = BUILD_ID.matcher(link.text());
    if (id.find()) {
      job(id.group(1), link.line(), builder);
    }
  }

  public static void job(String buildId, int line, EvidenceBuilder builder) {
    if (!buildId.isEmpty()) {
      builder.add(new Identity("CI job", buildId, builder.source(line)));
    }
  }

  private static void add(
      Map<String, String> fields, FileLocation source, EvidenceBuilder builder) {
    BiConsumer<String, String> fact =
        (field, key) -> {
          String value = fields.getOrDefault(field, "");
          if (!value.isEmpty()) {
            builder.add(new Fact(key, value, source));
            if (key.equals(Facts.PLATFORM) || key.equals(Facts.TOPOLOGY)) {
              builder.add(new Identity(key, value, source));
            }
          }
        };
    fact.accept("Release", Facts.RELEASE);
    fact.accept("FromRelease", Facts.FROM_VERSION);
    fact.accept("ToVersion", Facts.TO_VERSION);
    fact.accept("Platform", Facts.PLATFORM);
    fact.accept("Topology", Facts.TOPOLOGY);
    fact.accept("Architecture", Facts.ARCHITECTURE);
    fact.accept("Network", Facts.NETWORK);
  }
}
