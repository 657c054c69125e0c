package io.holdfast.source;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Turns an input argument into the files behind it. */
public final class Sources {
  /** The argument that means standard input. */
  public static final String STANDARD_INPUT = "-";

  private Sources() {}

  /** Is told of each file, and of each place that cannot be looked into. */
  public interface Visitor {
    void file(Entry entry);

    void unreadable(String path, String cause);
  }

  /** Visits a file, standard input, or every file under a folder in the order of their names. */
  public static void walk(String argument, InputStream standardInput, Visitor visitor) {
    if (argument.equals(STANDARD_INPUT)) {
      visitor.file(new Entry("<stdin>", true, () -> standardInput));
      return;
    }
    try {
      Path path = Path.of(argument);
      if (argument.isEmpty() || !Files.exists(path)) {
        visitor.unreadable(argument, "no such file or folder");
      } else if (Files.isDirectory(path)) {
        walkFolder(path, path.toRealPath(), visitor);
      } else {
        visitor.file(entry(path, true));
      }
    } catch (IOException e) {
      visitor.unreadable(argument, Causes.of(e));
    } catch (InvalidPathException e) {
      visitor.unreadable(argument, "not a valid path: " + e.getReason());
    }
  }

  private static void walkFolder(Path folder, Path root, Visitor visitor) {
    List<Path> children;
    try (Stream<Path> listing = Files.list(folder)) {
      children = listing.sorted().toList();
    } catch (IOException e) {
      visitor.unreadable(shown(folder), Causes.of(e));
      return;
    }
    for (Path child : children) {
      if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        walkFolder(child, root, visitor);
      } else if (Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS)) {
        visitor.file(entry(child, false));
      } else if (Files.isSymbolicLink(child) && !Files.isDirectory(child)) {
        visitor.file(new Entry(shown(child), false, () -> openLink(child, root)));
      }
    }
  }

  private static InputStream openLink(Path link, Path root) throws IOException {
    Path target = link.toRealPath();
    if (!target.startsWith(root) || !Files.isRegularFile(target)) {
      throw new IOException("a link that leads out of the folder is not followed");
    }
    return Files.newInputStream(target);
  }

  private static Entry entry(Path file, boolean named) {
    // A pipe cannot be read through a channel that asks for its position.
    return new Entry(
        shown(file),
        named,
        () ->
            Files.isRegularFile(file)
                ? Files.newInputStream(file)
                : new FileInputStream(file.toFile()));
  }

  private static String shown(Path path) {
    return path.normalize().toString().replace(File.separatorChar, '/');
  }
}
