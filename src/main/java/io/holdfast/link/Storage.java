package io.holdfast.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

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
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;

/** CI runs in Google Cloud Storage. */
public final class Storage implements Remote {
  /** OpenShift CI's public bucket, and its earlier names, which linger in links. */
  private static final String CURRENT = "test-platform-results-public";

  private static final Set<String> FORMER = Set.of("test-platform-results", "origin-ci-test");
  private static final int LONGEST_POINTER = 2048;

  private final StorageSettings settings;
  private final Http http;
  private final Cache cache;
  private final long largestFile;
  private final Supplier<Progress> progress;

  private record Found(Link link, Bucket.Contents contents) {}

  /** {@code progress} gives a new one for each download. */
  public Storage(StorageSettings settings, LimitTracker budget, Supplier<Progress> progress) {
    this.settings = settings;
    this.http = new Http(settings);
    this.cache = new Cache(settings.cache(), budget.of(Limit.CACHE_SIZE));
    this.largestFile = budget.of(Limit.FILE_SIZE);
    this.progress = progress;
  }

  @Override
  public Listing list(String text) throws IOException {
    Link asked = Link.parse(text);
    if (asked.id() == null) {
      throw new BadInputException(
          text
              + ": this is a job, and not one of its runs; add a run's id, or give it to fleet with"
              + " --last N");
    }
    Found found = find(asked, false);
    List<String> notes = new ArrayList<>();
    if (!found.link().equals(asked)) {
      notes.add(
          "the bucket "
              + asked.bucket()
              + " is no longer public, so the run was read from "
              + CURRENT);
    }
    if (isRunning(found.contents())) {
      notes.add("the run has not finished, so evidence may be still to come");
    }
    return new Run(found, notes);
  }

  @Override
  public List<String> lastRuns(String text, int count) throws IOException {
    Found job = find(Link.parse(text).run(null), true);
    boolean pointers = job.link().hasPointers();
    List<String> newestFirst =
        (pointers ? job.contents().objects().keySet() : job.contents().folders())
            .stream()
                .filter(name -> name.matches(pointers ? "\\d{1,30}\\.txt" : "\\d{1,30}"))
                .sorted(
                    Comparator.comparingInt(String::length)
                        .thenComparing(Comparator.naturalOrder())
                        .reversed())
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
      throw new RequestFailure(RequestFailure.Sort.ABSENT, "the job has no finished run");
    }
    return List.copyOf(runs);
  }

  /**
   * A run that cannot be listed is taken, so that it is told as damaged and not left out in
   * silence.
   */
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
        throw new RequestFailure(
            RequestFailure.Sort.ABSENT,
            "no such "
                + (link.id() == null ? "job" : "run")
                + " in the bucket; runs expire after some months");
      }
      return new Found(link, contents);
    } catch (RequestFailure e) {
      if (!e.isOfBucket() || !FORMER.contains(link.bucket())) {
        throw e;
      }
      try {
        return find(link.in(CURRENT), oneLevel);
      } catch (RequestFailure again) {
        throw again.isOfBucket() ? inNeither(e) : again;
      }
    }
  }

  private static RequestFailure inNeither(RequestFailure ofFormer) {
    return new RequestFailure(
        ofFormer.sort,
        ofFormer.sort == RequestFailure.Sort.PRIVATE
            ? "the bucket is private since September 2026, and its runs were not copied to "
                + CURRENT
                + ". Each is kept for 180 days: log in to app.ci's gcsweb-test-platform-results,"
                + " download the run there, and give its folder"
            : ofFormer.getMessage() + ". It is not in " + CURRENT + " either");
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

  private final class Run implements Listing {
    private final Found found;
    private final List<String> notes;

    Run(Found found, List<String> notes) {
      this.found = found;
      this.notes = notes;
    }

    @Override
    public String path() {
      return found.link().toString();
    }

    @Override
    public SortedSet<String> names() {
      return new TreeSet<>(found.contents().objects().keySet());
    }

    @Override
    public List<String> notes() {
      return notes;
    }

    @Override
    public String stamp() {
      return DigestUtils.sha256Hex(found.contents().objects().toString());
    }

    @Override
    public long size(String name) {
      return object(name).size();
    }

    @Override
    public InputStream open(String name) throws IOException {
      return Storage.this.open(object(name));
    }

    private StoredObject object(String name) {
      return requireNonNull(found.contents().objects().get(name));
    }
  }
}
