package io.holdfast.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;

import io.holdfast.knowledge.CiKnowledge;
import io.holdfast.link.RequestFailure.Reason;
import io.holdfast.source.Content;
import io.holdfast.source.Limit;
import io.holdfast.source.LimitTracker;
import io.holdfast.source.Progress;
import io.holdfast.source.Remote;
import io.holdfast.timeline.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;

/** CI runs in Google Cloud Storage. */
public final class Storage implements Remote {
  private static final CiKnowledge CI = CiKnowledge.builtIn();
  private static final int LONGEST_POINTER = 2048;

  private final StorageSettings settings;
  private final Http http;
  private final Cache cache;
  private final long largestFile;
  private final Supplier<Progress> progress;

  private record Found(Link link, Bucket.Contents contents) {}

  /** {@code progress} supplies a new display for each download. */
  public Storage(StorageSettings settings, LimitTracker limits, Supplier<Progress> progress) {
    this.settings = settings;
    this.http = new Http(settings);
    this.cache = new Cache(settings.cache(), limits.of(Limit.CACHE_SIZE));
    this.largestFile = limits.of(Limit.FILE_SIZE);
    this.progress = progress;
  }

  @Override
  public Listing list(String text) throws IOException {
    Link requested = Link.parse(text);
    if (requested.id() == null) {
      throw new BadInputException(
          text
              + ": this is a job, and not one of its runs; add a run's id, or give it to fleet with"
              + " --last N");
    }
    Found found = find(requested, false);
    List<String> notes = new ArrayList<>();
    if (!found.link().equals(requested)) {
      notes.add(
          "the bucket %s is no longer public, so the run was read from %s"
              .formatted(requested.bucket(), CI.bucket()));
    }
    if (isRunning(found.contents())) {
      notes.add("the run has not finished, so evidence may be still to come");
    }
    SortedMap<String, StoredObject> objects = found.contents().objects();
    SortedMap<String, RemoteFile> files = new TreeMap<>();
    objects.forEach(
        (name, object) -> files.put(name, new RemoteFile(object.size(), () -> open(object))));
    return new Listing(
        found.link().toString(), files, notes, DigestUtils.sha256Hex(objects.toString()));
  }

  @Override
  public List<String> lastRuns(String text, int count) throws IOException {
    Found job = find(Link.parse(text).run(null), true);
    boolean pointers = job.link().hasPointers();
    List<String> newestFirst =
        (pointers ? job.contents().objects().keySet() : job.contents().folders())
            .stream()
                .filter(name -> name.matches(pointers ? "\\d{1,30}\\.txt" : "\\d{1,30}"))
                .sorted(comparingInt(String::length).thenComparing(naturalOrder()).reversed())
                .toList();
    Deque<String> runs = new ArrayDeque<>();
    for (int i = 0; i < newestFirst.size() && runs.size() < count; i++) {
      Link run =
          pointers
              ? follow(requireNonNull(job.contents().objects().get(newestFirst.get(i))))
              : job.link().run(newestFirst.get(i));
      if (hasEnded(run)) {
        runs.addFirst(run.toString());
      }
    }
    if (runs.isEmpty()) {
      throw new RequestFailure(Reason.NOT_FOUND, "the job has no finished run");
    }
    return List.copyOf(runs);
  }

  /** A run that cannot be listed counts as ended, so that it is reported and not skipped. */
  private boolean hasEnded(Link run) {
    try {
      return !isRunning(find(run, true).contents());
    } catch (IOException e) {
      return true;
    }
  }

  private static boolean isRunning(Bucket.Contents run) {
    return run.objects().containsKey("started.json") && !run.objects().containsKey("finished.json");
  }

  private Link follow(StoredObject pointer) throws IOException {
    try (InputStream in = open(pointer)) {
      return Link.parse(
          new String(Content.of(in, pointer.name()).utf8().readNBytes(LONGEST_POINTER), UTF_8));
    }
  }

  private Found find(Link link, boolean oneLevel) throws IOException {
    try {
      Bucket.Contents contents = new Bucket(http, link.bucket()).list(link.prefix(), oneLevel);
      if (contents.isEmpty()) {
        String what = link.id() == null ? "job" : "run";
        throw new RequestFailure(
            Reason.NOT_FOUND, "no such " + what + " in the bucket; runs expire after some months");
      }
      return new Found(link, contents);
    } catch (RequestFailure e) {
      if (!e.isBucketSpecific() || !CI.formerBuckets().contains(link.bucket())) {
        throw e;
      }
      try {
        return find(link.in(CI.bucket()), oneLevel);
      } catch (RequestFailure again) {
        throw again.isBucketSpecific() ? inNeither(e) : again;
      }
    }
  }

  private static RequestFailure inNeither(RequestFailure formerFailure) {
    return new RequestFailure(
        formerFailure.reason,
        formerFailure.reason == Reason.PRIVATE
            ? "the bucket is private since September 2026, and its runs were not copied to "
                + CI.bucket()
                + ". Each is kept for 180 days: log in to app.ci's gcsweb-test-platform-results,"
                + " download the run there, and give its folder"
            : formerFailure.getMessage() + ". It is not in " + CI.bucket() + " either");
  }

  private InputStream open(StoredObject object) throws IOException {
    Progress bar = progress.get();
    try {
      return cache.open(
          settings.endpoint().toString(),
          object,
          file -> new Bucket(http, object.bucket()).download(object, file, largestFile, bar));
    } finally {
      bar.finished();
    }
  }
}
