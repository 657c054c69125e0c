package io.holdfast.source;

import static java.util.Objects.requireNonNull;

import io.holdfast.timeline.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/** Reads the evidence of a linked CI run as if it were a folder. */
public record RemoteRuns(Supplier<Remote> remote, boolean withMustGather) {
  /** For callers that have only files. */
  public static final RemoteRuns NONE =
      new RemoteRuns(
          () -> {
            throw new BadInputException("a link cannot be read here");
          },
          false);

  /** A value that changes when the files to be read do; empty if the run cannot be listed. */
  public String stamp(String link) {
    try {
      return remote.get().list(link).stamp() + (withMustGather ? " with must-gather" : "");
    } catch (IOException e) {
      return "";
    }
  }

  void walk(String link, Sources.Visitor visitor, LimitTracker limits) {
    Remote.Listing run;
    try {
      run = remote.get().list(link);
    } catch (IOException e) {
      visitor.lost(Entry.named(link), IoMessages.of(e));
      return;
    }
    run.notes().forEach(note -> visitor.note(Entry.named(run.path()), note));
    RunFiles files = new RunFiles(run.files().keySet(), name -> read(run, name, visitor, limits));
    files.readEvidence();
    files.readJobReport(visitor::reportsFailedStep);
    if (withMustGather && !files.readMustGather()) {
      visitor.note(Entry.named(run.path()), "the run has no must-gather");
    }
  }

  private static boolean read(
      Remote.Listing run, String name, Sources.Visitor visitor, LimitTracker limits) {
    Entry entry = new Entry(run.path() + "/" + name, name);
    if (!visitor.wants(entry)) {
      return false;
    }
    Remote.RemoteFile file = requireNonNull(run.files().get(name));
    limits.require(Limit.FILE_SIZE, file.size(), entry.path());
    try (InputStream in = file.content().get()) {
      new ArchiveWalker(visitor, limits).open(entry, in, file.size(), 0);
    } catch (IOException e) {
      visitor.lost(entry, "could not be downloaded: " + IoMessages.of(e));
    }
    return visitor.coversMonitorRun(entry);
  }
}
