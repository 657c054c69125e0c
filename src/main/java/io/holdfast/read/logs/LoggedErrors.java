package io.holdfast.read.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.LoggedError;
import io.holdfast.evidence.Unused;
import io.holdfast.knowledge.LogKnowledge;
import io.holdfast.knowledge.LogKnowledge.ErrorLine;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.source.Lines;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Collects the errors that a controller's log still repeats at its end, such as a failed eviction.
 */
public final class LoggedErrors {
  /** A log with more distinct errors than this keeps the latest. */
  private static final int KEPT = 200;

  private static final int LONGEST_LINE = 20_000;

  private final EvidenceBuilder builder;
  private final LogKnowledge knowledge = LogKnowledge.builtIn();
  private final List<byte[]> markers =
      knowledge.errors().stream()
          .map(ErrorLine::contains)
          .distinct()
          .map(text -> text.getBytes(UTF_8))
          .toList();
  private final Map<List<String>, Repeated> open = new LinkedHashMap<>();

  /** {@code rank} is the row of the data that gave the message. */
  private record Repeated(
      int rank,
      String message,
      String node,
      @Nullable LogTime first,
      @Nullable LogTime last,
      int line) {}

  LoggedErrors(EvidenceBuilder builder) {
    this.builder = builder;
  }

  /** Whether a line may show such an error, or its end. */
  public static boolean mayShowError(String line) {
    for (ErrorLine row : LogKnowledge.builtIn().errors()) {
      if (line.contains(row.contains())) {
        return true;
      }
    }
    return false;
  }

  /** Whether the current line is worth decoding. */
  boolean mayShowError(Lines lines) {
    for (byte[] marker : markers) {
      if (lines.contains(marker)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the line shows an error, or its end. */
  boolean line(String raw, int number) {
    if (raw.length() > LONGEST_LINE || !mayShowError(raw)) {
      return false;
    }
    String text = raw.replace("\\\"", "\"").stripTrailing();
    boolean understood = false;
    for (int rank = 0; rank < knowledge.errors().size(); rank++) {
      ErrorLine row = knowledge.errors().get(rank);
      Matcher found = row.pattern().matcher(text);
      while (text.contains(row.contains()) && found.find()) {
        understood = true;
        List<String> key = List.of(row.kind(), group(found, "namespace"), group(found, "name"));
        Repeated before = open.remove(key);
        if (!row.ends()) {
          Matcher node = knowledge.node().matcher(text);
          LogTime time = LogTime.of(text.substring(0, found.start()));
          open.put(
              key,
              merged(
                  before,
                  new Repeated(
                      rank,
                      found.group("error"),
                      node.find() ? node.group(1) : "",
                      time,
                      time,
                      number)));
        }
      }
    }
    if (open.size() > KEPT) {
      open.remove(open.keySet().iterator().next());
    }
    return understood;
  }

  private static String group(Matcher found, String name) {
    return found.pattern().pattern().contains("(?<" + name + ">")
        ? Objects.toString(found.group(name), "")
        : "";
  }

  private Repeated merged(@Nullable Repeated before, Repeated now) {
    if (before == null
        || between(before.last(), now.last()).compareTo(knowledge.currentFor()) > 0) {
      return now;
    }
    Repeated best = before.rank() < now.rank() ? before : now;
    return new Repeated(
        best.rank(),
        best.message(),
        now.node().isEmpty() ? before.node() : now.node(),
        before.first(),
        now.last(),
        best.line());
  }

  /** Zero if either time is not known. */
  private static Duration between(@Nullable LogTime from, @Nullable LogTime to) {
    if (from == null || to == null) {
      return Duration.ZERO;
    }
    Instant start = from.inYear(FileEvidence.NO_YEAR);
    return Duration.between(start, from.hasYear() == to.hasYear() ? to.near(start) : start);
  }

  /**
   * @param end the time of the log's last line, if it is a whole log; null if someone picked the
   *     lines
   * @param gathered whether the log came with a dump, in which it only adds to what the objects
   *     show
   */
  void finish(@Nullable LogTime end, boolean gathered) {
    open.forEach(
        (key, error) -> {
          if (between(error.last(), end).compareTo(knowledge.currentFor()) <= 0) {
            Kind kind = Kind.named(key.get(0)).orElseThrow();
            boolean lasting =
                (end == null && !gathered)
                    || between(error.first(), error.last()).compareTo(knowledge.lastingAfter())
                        >= 0;
            Subject subject =
                kind.equals(Kind.CLUSTER_VERSION)
                    ? Subject.CLUSTER_VERSION
                    : new Subject(
                        kind,
                        key.get(1),
                        key.get(2).isEmpty() ? ResourceNames.unnamed(1) : key.get(2));
            builder.add(
                new LoggedError(
                    subject,
                    error.node(),
                    error.message(),
                    error.last() == null ? null : error.last().exact(),
                    lasting,
                    gathered,
                    builder.source(error.line())));
            if (lasting && !gathered) {
              builder.notUnderstood(
                  Unused.Reason.NOT_JUDGED,
                  error.line(),
                  "this line logs an error, and no rule judges logs");
            }
          }
        });
  }

  boolean isWholeLog(int lines) {
    return lines > knowledge.linesOfWholeLog();
  }
}
