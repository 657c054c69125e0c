package io.holdfast.link;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Downloads, kept under a digest of what they are, so that no name from a server is ever a path. A
 * file gets its name only once it is whole and checked, and is checked again when it is used.
 *
 * @param folder null if nothing is to be kept
 */
record Cache(@Nullable Path folder, long bound) {
  private static final Pattern OURS = Pattern.compile("[0-9a-f]{64}(\\.\\d+\\.part)?");

  /** Writes an object into an empty file, and checks it. */
  interface Download {
    void into(FileChannel file) throws IOException;
  }

  /** The file is open before others are evicted, so a run at the same time cannot take it away. */
  InputStream open(String origin, StoredObject object, Download download) throws IOException {
    String key = DigestUtils.sha256Hex(origin + " " + object);
    Path kept =
        folder != null && object.isIdentified() && isUsable(folder) ? folder.resolve(key) : null;
    FileChannel file = kept == null ? null : earlier(kept, object);
    if (file != null) {
      return StoredObject.from(file);
    }
    Path part =
        kept == null
            ? Files.createTempFile("holdfast", ".part")
            : Files.createTempFile(folder, key + ".", ".part");
    try {
      file = FileChannel.open(part, StandardOpenOption.READ, StandardOpenOption.WRITE);
      download.into(file);
      if (kept != null && file.size() <= bound) {
        keep(part, kept);
      }
      return StoredObject.from(file);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(file);
      throw e;
    } finally {
      Files.deleteIfExists(part);
    }
  }

  private static boolean isUsable(Path folder) {
    try {
      return Files.isWritable(Files.createDirectories(folder));
    } catch (IOException e) {
      return false;
    }
  }

  private static @Nullable FileChannel earlier(Path kept, StoredObject object) {
    FileChannel file = null;
    try {
      file = FileChannel.open(kept);
      if (object.isIn(file)) {
        return file;
      }
    } catch (IOException e) {
      // It is not there, or no longer.
    }
    IOUtils.closeQuietly(file);
    return null;
  }

  /** The oldest downloads make room. A cache that cannot be kept costs time, and no answer. */
  private void keep(Path part, Path kept) {
    try {
      Files.move(part, kept, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      return;
    }
    File[] files =
        Objects.requireNonNullElse(
            kept.resolveSibling("")
                .toFile()
                .listFiles((parent, name) -> OURS.matcher(name).matches()),
            new File[0]);
    List<Map.Entry<Long, File>> newestFirst =
        Stream.of(files)
            .map(
                file ->
                    Map.entry(
                        file.toPath().equals(kept) ? Long.MIN_VALUE : -file.lastModified(), file))
            .sorted(Map.Entry.comparingByKey())
            .toList();
    long total = 0;
    for (Map.Entry<Long, File> file : newestFirst) {
      total += file.getValue().length();
      if (total > bound) {
        FileUtils.deleteQuietly(file.getValue());
      }
    }
  }
}
