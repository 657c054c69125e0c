package io.holdfast.source;

import io.holdfast.timeline.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/** Reads the run behind a link as if its evidence were a folder. */
public record RemoteRuns(Supplier<Remote> remote, boolean withMustGather) {
  /** For callers that have only files. */
  public static final RemoteRuns NONE =
      new RemoteRuns(
          () -> {
            throw new BadInputException("a link cannot be read here");
          },
          false);

  /** Changes when what would be read of a run does; empty if that cannot be known. */
  public String stamp(String link) {
    try {
      return remote.get().list(link).stamp() + (withMustGather ? " with must-gather" : "");
    } catch (IOException e) {
      return "";
    }
  }

  void walk(String link, Sources.Visitor visitor, LimitTracker budget) {
    Remote.Listing run;
    try {
      run = remote.get().list(link);
    } catch (IOException e) {
      visitor.lost(Entry.named(link), IoMessages.of(e));
      return;
    }
    run.notes().forEach(note -> visitor.remark(Entry.named(run.path()), note));
    RunFiles files = new RunFiles(run.names(), name -> read(run, name, visitor, budget));
    files.readEvidence();
    if (withMustGather && !files.readMustGather()) {
      visitor.remark(Entry.named(run.path()), "the run has no must-gather");
    }
  }

  private static boolean read(
      Remote.Listing run, String name, Sources.Visitor visitor, LimitTracker budget) {
    Entry entry = new Entry(run.path() + "/" + name, name);
    if (!visitor.wants(entry)) {
      return false;
    }
    budget.require(Limit.FILE_SIZE, run.size(name), entry.path());
    try (InputStream in = run.open(name)) {
      new ArchiveWalker(visitor, budget).open(entry, in, run.size(name), 0);
    } catch (IOException e) {
      visitor.lost(entry, "could not be downloaded: " + IoMessages.of(e));
    }
    return visitor.isWholeRecord(entry);
  }
}
