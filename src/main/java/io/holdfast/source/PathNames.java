package io.holdfast.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Resolves file names, including those whose non-UTF-8 bytes Java replaced in decoding. */
public final class PathNames {
  private static final char REPLACEMENT = '\uFFFD';

  private PathNames() {}

  /** The path as written, or else the only existing path that decodes to the same string. */
  public static Path of(String name) {
    Path literal = Path.of(name);
    if (name.indexOf(REPLACEMENT) < 0 || Files.exists(literal)) {
      return literal;
    }
    Path found = literal.isAbsolute() ? literal.getRoot() : Path.of("");
    for (Path part : literal) {
      found = part.toString().indexOf(REPLACEMENT) < 0 ? found.resolve(part) : child(found, part);
    }
    return found;
  }

  private static Path child(Path folder, Path name) {
    try (Stream<Path> children = Files.list(folder)) {
      List<Path> matches =
          children.filter(child -> child.getFileName().toString().equals(name.toString())).toList();
      return matches.size() == 1 ? matches.get(0) : folder.resolve(name);
    } catch (IOException e) {
      return folder.resolve(name);
    }
  }
}
