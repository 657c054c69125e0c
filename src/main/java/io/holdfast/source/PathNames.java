package io.holdfast.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the file that a name means. Java's text has lost the bytes of a name that are not UTF-8.
 */
public final class PathNames {
  private static final char LOST = '\uFFFD';

  private PathNames() {}

  /** The path as it is spelled, or else the only one that reads the same. */
  public static Path of(String name) {
    Path spelled = Path.of(name);
    if (name.indexOf(LOST) < 0 || Files.exists(spelled)) {
      return spelled;
    }
    Path found = spelled.isAbsolute() ? spelled.getRoot() : Path.of("");
    for (Path part : spelled) {
      found = part.toString().indexOf(LOST) < 0 ? found.resolve(part) : child(found, part);
    }
    return found;
  }

  private static Path child(Path folder, Path name) {
    try (Stream<Path> children = Files.list(folder)) {
      List<Path> alike =
          children.filter(child -> child.getFileName().toString().equals(name.toString())).toList();
      return alike.size() == 1 ? alike.get(0) : folder.resolve(name);
    } catch (IOException e) {
      return folder.resolve(name);
    }
  }
}
