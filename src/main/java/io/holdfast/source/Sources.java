package io.holdfast.source;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Visits the files that the input arguments refer to. */
public final class Sources {
  /** The argument that means standard input. */
  public static final String STANDARD_INPUT = "-";

  /** The argument that means what holdfast has itself read from a cluster. */
  public static final String CLUSTER = "<cluster>";

  private final List<String> arguments;
  private final InputStream standardInput;
  private final LimitTracker limits;
  private final Progress progress;
  private final RemoteRuns links;
  private InputStream cluster = InputStream.nullInputStream();
  private long bytesRead;

  /** Receives each file, and each path that cannot be read. */
  public interface Visitor {
    /** Whether a file, which may turn out to be an archive, is to be opened at all. */
    boolean wants(Entry entry);

    void file(Entry entry, Content content) throws IOException;

    /** A file, a folder or an argument that cannot be opened. */
    void unreadable(Entry entry, boolean folder, String cause);

    /** A symbolic link that dangles or leaves the input folder, or a pipe or a device. */
    void notFollowed(Entry entry, String cause);

    /** Called after the files that could be extracted from the archive. */
    void damagedArchive(Entry entry, String cause);

    /** Evidence that exists, and could not be fetched. */
    void lost(Entry entry, String cause);

    /** A message for the user about a link. */
    void note(Entry entry, String text);

    /** Whether a visited file contains every change of some monitor run. */
    boolean coversMonitorRun(Entry entry);

    /** Whether a visited file says that a step of a CI job failed. */
    boolean reportsFailedStep();
  }

  public Sources(
      List<String> arguments,
      InputStream standardInput,
      LimitTracker limits,
      Progress progress,
      RemoteRuns links) {
    this.links = links;
    this.arguments = List.copyOf(new TreeSet<>(arguments));
    this.standardInput = standardInput;
    this.limits = limits;
    this.progress = progress;
  }

  /** Each argument once, in an order that does not depend on the user's. */
  public List<String> arguments() {
    return arguments;
  }

  /** Gives the argument {@link #CLUSTER} its content. */
  public void readClusterFrom(InputStream recording) {
    cluster = recording;
  }

  public RemoteRuns links() {
    return links;
  }

  public LimitTracker limits() {
    return limits;
  }

  /** Ends the progress display. */
  public void finished() {
    progress.finished();
  }

  /** How reports name an argument. */
  public static String displayName(String argument) {
    return argument.equals(STANDARD_INPUT) ? "<stdin>" : argument;
  }

  /**
   * Visits a file, standard input, a link's evidence, or every file under a folder in the order of
   * their names.
   */
  public void walk(String argument, Visitor visitor) {
    Entry named = Entry.named(displayName(argument));
    try {
      if (argument.equals(STANDARD_INPUT) || argument.equals(CLUSTER)) {
        read(named, argument.equals(CLUSTER) ? cluster : standardInput, 0, visitor);
        return;
      }
      if (Remote.isLink(argument)) {
        links.walk(argument, visitor, limits);
        return;
      }
      Path path = PathNames.of(argument);
      if (argument.isEmpty() || !Files.exists(path)) {
        visitor.unreadable(named, false, "no such file or folder");
      } else if (Files.isDirectory(path)) {
        walkFolder(path, path, visitor);
      } else {
        // A pipe cannot be read through a channel that asks for its position.
        try (InputStream in =
            Files.isRegularFile(path)
                ? Files.newInputStream(path)
                : new FileInputStream(path.toFile())) {
          read(Entry.named(slashed(path)), in, Files.size(path), visitor);
        }
      }
    } catch (IOException e) {
      visitor.unreadable(named, false, IoMessages.of(e));
    } catch (InvalidPathException e) {
      visitor.unreadable(named, false, "not a valid path: " + e.getReason());
    }
  }

  private void walkFolder(Path folder, Path root, Visitor visitor) {
    List<Path> children;
    try (Stream<Path> listing = Files.list(folder)) {
      children = listing.sorted().toList();
    } catch (IOException e) {
      visitor.unreadable(entry(folder, root), true, IoMessages.of(e));
      return;
    }
    for (Path child : children) {
      limits.addEntry(slashed(root));
      if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        if (!isSourceCheckout(child)) {
          walkFolder(child, root, visitor);
        }
      } else {
        long after = bytesRead + child.toFile().length();
        visitFile(child, root, visitor);
        bytesRead = after;
      }
    }
  }

  /** Whether this is the {@code .git} of a checkout that contains no cluster objects. */
  private static boolean isSourceCheckout(Path folder) {
    if (!folder.endsWith(".git")) {
      return false;
    }
    try {
      String index = Files.readString(folder.resolve("index"), StandardCharsets.ISO_8859_1);
      return !index.contains("cluster-scoped-resources/");
    } catch (IOException e) {
      return false;
    }
  }

  private void visitFile(Path file, Path root, Visitor visitor) {
    Entry entry = entry(file, root);
    if (!visitor.wants(entry)) {
      return;
    }
    try {
      if (Files.isSymbolicLink(file) && !Files.exists(file)) {
        visitor.notFollowed(entry, "a link that leads to nothing");
      } else if (Files.isSymbolicLink(file) && !file.toRealPath().startsWith(root.toRealPath())) {
        visitor.notFollowed(
            entry, "a link that leads out of the folder is not followed; name its target too");
      } else if (Files.isRegularFile(file)) {
        try (InputStream in = Files.newInputStream(file)) {
          read(entry, in, Files.size(file), visitor);
        }
      } else if (!Files.isDirectory(file)) {
        // A link to a folder inside this one needs nothing: that folder is read under its own name.
        visitor.notFollowed(entry, "a pipe, a socket or a device in a folder is not opened");
      }
    } catch (IOException e) {
      visitor.unreadable(entry, false, IoMessages.of(e));
    }
  }

  private void read(Entry entry, InputStream in, long size, Visitor visitor) throws IOException {
    InputStream counted =
        new CountingStream(
            in,
            count -> {
              bytesRead += count;
              progress.reached(bytesRead, this::total);
            });
    new ArchiveWalker(visitor, limits).open(entry, counted, size, 0);
  }

  private long total() {
    long total = 0;
    for (String argument : arguments) {
      try (Stream<Path> files = Files.walk(PathNames.of(argument).toRealPath())) {
        total += files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
      } catch (IOException | UncheckedIOException | InvalidPathException e) {
        return 0;
      }
    }
    return total;
  }

  private static Entry entry(Path file, Path root) {
    return new Entry(slashed(file), slashed(root.relativize(file)));
  }

  private static String slashed(Path path) {
    return path.normalize().toString().replace(File.separatorChar, '/');
  }
}
