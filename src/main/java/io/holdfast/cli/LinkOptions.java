package io.holdfast.cli;

import io.holdfast.link.Storage;
import io.holdfast.link.StorageSettings;
import io.holdfast.source.LimitTracker;
import io.holdfast.source.Progress;
import io.holdfast.source.Remote;
import io.holdfast.source.RemoteRuns;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Durations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How links are read. */
final class LinkOptions {
  @Option(names = "--with-must-gather", description = "Of a link, also download the must-gather.")
  boolean withMustGather;

  @Option(
      names = "--timeout",
      paramLabel = "D",
      description = "How long a server may stay silent before another try (default: 20s).")
  String timeout = "20s";

  private @Nullable Remote remote;

  /** Nothing is set up, and no setting is read, until the first link is read. */
  RemoteRuns links(Console console, LimitTracker limits, boolean showProgress) {
    Duration duration = parseTimeout();
    return new RemoteRuns(() -> remote(console, limits, duration, showProgress), withMustGather);
  }

  private synchronized Remote remote(
      Console console, LimitTracker limits, Duration duration, boolean showProgress) {
    if (remote == null) {
      remote =
          new Storage(
              StorageSettings.of(console.environment(), duration),
              limits,
              () -> showProgress ? console.progress(ProgressBar.Unit.DOWNLOAD) : Progress.SILENT);
    }
    return remote;
  }

  Duration parseTimeout() {
    try {
      Duration duration = Durations.parse(timeout);
      if (duration.toMillis() > 0) {
        return duration;
      }
    } catch (IllegalArgumentException e) {
      // Reported below.
    }
    throw new BadInputException("--timeout: '" + timeout + "' is not a duration such as 30s");
  }
}
