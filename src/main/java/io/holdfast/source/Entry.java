package io.holdfast.source;

import java.io.IOException;
import java.io.InputStream;

/**
 * A file that can be opened.
 *
 * @param path how reports name it, with forward slashes
 * @param named whether the user named this very file, and not a folder that holds it
 */
public record Entry(String path, boolean named, Opener opener) {
  /** Opens the bytes, once. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** The last part of the path, less any {@code .gz}. */
  public String name() {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return name.endsWith(".gz") ? name.substring(0, name.length() - ".gz".length()) : name;
  }

  /** The path without its last part. */
  public String folder() {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }
}
