package io.holdfast.app;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.JobReport;
import io.holdfast.evidence.KindRequest;
import io.holdfast.fleet.Baseline;
import io.holdfast.fleet.FleetStatistics;
import io.holdfast.fleet.Summary;
import io.holdfast.knowledge.CiKnowledge;
import io.holdfast.link.Link;
import io.holdfast.redact.Redactor;
import io.holdfast.report.model.FleetReport;
import io.holdfast.source.Limit;
import io.holdfast.source.PathNames;
import io.holdfast.source.Progress;
import io.holdfast.source.Remote;
import io.holdfast.source.RemoteRuns;
import io.holdfast.source.Sources;
import io.holdfast.stored.RunResult;
import io.holdfast.stored.RunResultCodec;
import io.holdfast.timeline.BadInputException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Judges many runs in parallel. Each core holds one recording; finished runs are only counted. */
public final class Fleet {
  private final Replayer replayer;
  private final Function<String, Inputs> inputs;
  private final Plan plan;
  private final Progress progress;
  private final @Nullable SavedRuns saved;
  private final String settings;
  private final @Nullable Redactor redactor;
  private long done;

  /**
   * This process takes the runs whose index in the sorted list is {@code shard}, modulo {@code
   * shards}.
   *
   * @param last how many runs of a job each link stands for; null if each is one run
   */
  public record Plan(
      List<String> runs,
      List<String> baseline,
      @Nullable Integer last,
      double alpha,
      List<String> groupBy,
      @Nullable Path save,
      int shard,
      int shards) {}

  /** {@code inputs} returns the inputs for the run at a path. */
  public Fleet(Replayer replayer, Function<String, Inputs> inputs, Plan plan, Progress progress) {
    this.replayer = replayer;
    this.inputs = inputs;
    this.plan = plan;
    this.progress = progress;
    this.saved = plan.save() == null ? null : SavedRuns.in(plan.save());
    this.redactor = inputs.apply("").redactor();
    this.settings = FleetSettings.of(replayer, inputs.apply(""));
  }

  /** Throws {@link BadInputException} for a mistake that affects more than one run. */
  public FleetReport run(InputStream standardInput) {
    List<String> all = find(plan.runs(), standardInput);
    List<String> inShard =
        IntStream.range(0, all.size())
            .filter(i -> i % plan.shards() == plan.shard() % plan.shards())
            .mapToObj(all::get)
            .toList();
    List<String> baseline = find(plan.baseline(), standardInput);
    try {
      Summary summary = summarize(inShard, saved, inShard.size() + baseline.size());
      return new FleetReport(
          summary,
          plan.baseline().isEmpty()
              ? null
              : Baseline.compare(
                  summarize(baseline, null, inShard.size() + baseline.size()),
                  summary,
                  plan.alpha()));
    } finally {
      progress.finished();
    }
  }

  private List<String> find(List<String> arguments, InputStream standardInput) {
    Integer last = plan.last();
    RemoteRuns links = inputs.apply("").sources().links();
    return RunFinder.find(
        arguments,
        standardInput,
        plan.save(),
        path -> inputs.apply(path).mayHoldEvidence(),
        link ->
            (last == null
                    ? List.of(RunFinder.oneRun(link))
                    : links.remote().get().lastRuns(link, last))
                .stream().flatMap(this::childRunsOrItself).toList());
  }

  /**
   * An aggregated job stands for its child runs. If they are not all known, it stays as a run too,
   * so that the fleet reports why and does not pass.
   */
  private Stream<String> childRunsOrItself(String link) {
    if (!CiKnowledge.builtIn()
        .aggregatedJob()
        .matcher(Link.parse(link).job().replaceFirst(".*/", ""))
        .matches()) {
      return Stream.of(link);
    }
    try {
      ClusterEvidence evidence = inputs.apply(link).read(KindRequest.NONE);
      List<String> children = JobReport.of(evidence).childRuns();
      boolean damaged =
          evidence.files().anyMatch(file -> file.input().status() == Input.Status.DAMAGED);
      return Stream.concat(
          children.stream(), children.isEmpty() || damaged ? Stream.of(link) : Stream.empty());
    } catch (BadInputException e) {
      return Stream.of(link);
    }
  }

  private Summary summarize(List<String> runs, @Nullable SavedRuns into, long total) {
    FleetStatistics statistics = new FleetStatistics(plan.groupBy());
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      List<Future<?>> pending = new ArrayList<>();
      for (String run : runs) {
        pending.add(pool.submit(() -> add(result(run, into), statistics, total)));
      }
      for (Future<?> one : pending) {
        one.get();
      }
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
    return statistics.summary();
  }

  private void add(RunResult result, FleetStatistics statistics, long total) {
    statistics.add(result);
    synchronized (this) {
      progress.reached(++done, () -> total);
    }
  }

  private RunResult result(String run, @Nullable SavedRuns into) {
    if (SavedRuns.isResultFile(run)) {
      return RunResultCodec.read(PathNames.of(run));
    }
    Redactor own = redactor == null ? null : new Redactor();
    if (into == null) {
      return judge(run, "", own);
    }
    Sources sources = inputs.apply(run).sources();
    String files = Remote.isLink(run) ? sources.links().stamp(run) : SavedRuns.stamp(run);
    // A lower limit can turn a pass into an error, so the limits are part of the stamp. They are
    // not part of the settings, because results under different limits can be merged.
    String stamp =
        files.isEmpty()
            ? ""
            : SavedRuns.digest(
                files + Stream.of(Limit.values()).map(sources.limits()::of).toList());
    Optional<RunResult> earlier = into.earlier(run, settings, stamp, own != null);
    if (earlier.isPresent()) {
      return earlier.get();
    }
    RunResult result = judge(run, stamp, own);
    into.save(result, own);
    return result;
  }

  /** Each run has a redactor of its own, so that its saved result does not depend on the others. */
  private RunResult judge(String run, String stamp, @Nullable Redactor own) {
    try {
      Inputs ofRun = own == null ? inputs.apply(run) : inputs.apply(run).with(own);
      return RunSummarizer.of(
          run, settings, stamp, replayer.replay(ofRun), replayer.checker().rules());
    } catch (BadInputException e) {
      return RunResult.failed(run, settings, String.join(" ", e.problems()));
    } catch (RuntimeException e) {
      return RunResult.failed(run, settings, "internal error: " + e);
    } finally {
      if (redactor != null && own != null) {
        redactor.learnNamesOf(own);
      }
    }
  }
}
