package io.holdfast.source;

import java.util.Set;

/**
 * A file on disk or in an archive.
 *
 * @param path how reports name it, with forward slashes; {@code !/} leads into an archive
 * @param inner the part of the path below the user's argument; empty for the argument itself
 */
public record Entry(String path, String inner) {
  private static final Set<String> COMPRESSED_EXTENSIONS = Set.of(".gz", ".xz", ".zst", ".bz2");

  public static Entry named(String path) {
    return new Entry(path, "");
  }

  /** Whether the user named this very file, and not a folder or an archive that holds it. */
  public boolean named() {
    return inner.isEmpty();
  }

  /** The last part of the path, without the extension of a compression format. */
  public String name() {
    String name = path.substring(path.lastIndexOf('/') + 1);
    int dot = name.lastIndexOf('.');
    return dot >= 0 && COMPRESSED_EXTENSIONS.contains(name.substring(dot))
        ? name.substring(0, dot)
        : name;
  }

  /** The path without its last part. */
  public String folder() {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  /** A file in this archive. */
  Entry member(String name) {
    return new Entry(path + "!/" + name, inner + "!/" + name);
  }
}
