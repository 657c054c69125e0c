package io.holdfast.read.core;

import io.holdfast.source.Entry;
import io.holdfast.timeline.Ticks;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises the names that CI gives its files. The content, not the name, chooses the reader. */
public final class FileNames {
  private static final Pattern STAMP = Pattern.compile("_(\\d{8}-\\d{6})\\.");
  private static final DateTimeFormatter STAMP_FORMAT =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT);
  private static final Pattern COMPLETE =
      Pattern.compile("(e2e-events|events_used_for_junits)_.*\\.json");
  private static final Pattern ALL_SPANS =
      Pattern.compile("e2e-timelines_(everything|operators|kube-apiserver|spyglass)_.*");
  private static final Pattern OTHER_EVIDENCE =
      Pattern.compile(
          "(cluster-data|openshift-tests-monitor)_.*|(clusteroperators|clusterversions?|infrastructures)\\.(json|yaml)");
  private static final Pattern DUMP =
      Pattern.compile(
          "(must-gather|inspect|insights-\\d|resource-watch|hostedcluster|hypershift-dump).*\\.(tar|tgz|zip)");

  private static final Pattern OPERATORS =
      Pattern.compile(
          "(?i)(co|cv|cluster-?operators?|cluster-?versions?)(\\W.*)?\\.(json|ya?ml|txt)");
  private static final Pattern SYSTEM_LOG =
      Pattern.compile("(journal|audit|kubelet|crio)[^/]*+(/[^/]++)?$");
  private static final Pattern DATA = Pattern.compile("(?i).*\\.(ya?ml|json)");
  private static final Pattern UNSUPPORTED = Pattern.compile("(?i).*\\.(7z|rar|lz4|xlsx?|ods)");

  private FileNames() {}

  /** The time in a name such as {@code e2e-events_20260301-100000.json}. */
  public static @Nullable Instant timestamp(Entry entry) {
    Matcher matcher = STAMP.matcher(entry.name());
    try {
      Instant time =
          matcher.find()
              ? LocalDateTime.parse(matcher.group(1), STAMP_FORMAT).toInstant(ZoneOffset.UTC)
              : null;
      return time != null && Ticks.fits(time) ? time : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** An interval file with every instant and every span. */
  public static boolean isCompleteIntervalFile(Entry entry) {
    return COMPLETE.matcher(entry.name()).matches();
  }

  /** A chart's file, which has spans only. */
  public static boolean isChart(Entry entry) {
    return entry.name().startsWith("e2e-timelines_");
  }

  /** A chart's file that keeps every operator's spans. */
  public static boolean hasAllSpans(Entry entry) {
    return ALL_SPANS.matcher(entry.name()).matches();
  }

  public static boolean isBuildLog(Entry entry) {
    return entry.name().startsWith("build-log");
  }

  /** A file that is named after the operators or ClusterVersion. */
  public static boolean isNamedAfterOperators(Entry entry) {
    return OPERATORS.matcher(entry.name()).matches();
  }

  public static boolean isDump(Entry entry) {
    return DUMP.matcher(entry.name()).matches();
  }

  /** A node's journal or an audit log, which gathering often cuts short. */
  public static boolean isSystemLog(Entry entry) {
    return SYSTEM_LOG.matcher(entry.path()).find();
  }

  public static boolean hasJsonOrYamlExtension(Entry entry) {
    return DATA.matcher(entry.name()).matches();
  }

  /** An archive or a workbook of a format that cannot be opened. */
  public static boolean isUnsupported(Entry entry) {
    return UNSUPPORTED.matcher(entry.name()).matches();
  }

  /** A file that must be reported if it is empty, redacted or unreadable. */
  static boolean shouldHoldEvidence(Entry entry) {
    return entry.named()
        || isCompleteIntervalFile(entry)
        || hasAllSpans(entry)
        || isNamedAfterOperators(entry)
        || OTHER_EVIDENCE.matcher(entry.name()).matches()
        || isDump(entry);
  }
}
