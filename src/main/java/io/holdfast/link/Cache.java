package io.holdfast.link;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps downloads under a digest of their metadata, so that a server's name never becomes a path. A
 * file gets its name only once it is complete and verified, and is verified again on each use.
 *
 * @param folder null if nothing is to be cached
 */
record Cache(@Nullable Path folder, long maxBytes) {
  private static final Pattern CACHE_FILE = Pattern.compile("[0-9a-f]{64}(\\.\\d+\\.part)?");

  /**
   * Opens the cached copy, or calls {@code download} to fill and verify an empty file. The file is
   * opened before eviction, so a concurrent process cannot delete it first.
   */
  InputStream open(String origin, StoredObject object, IOConsumer<FileChannel> download)
      throws IOException {
    String key = DigestUtils.sha256Hex(origin + " " + object);
    Path cached =
        folder != null && object.isIdentified() && isUsable(folder) ? folder.resolve(key) : null;
    FileChannel file = cached == null ? null : openCached(cached, object);
    if (file != null) {
      return StoredObject.readFromStart(file);
    }
    Path part =
        cached == null
            ? Files.createTempFile("holdfast", ".part")
            : Files.createTempFile(folder, key + ".", ".part");
    try {
      // A signal ends the process without running the finally block.
      part.toFile().deleteOnExit();
      file = FileChannel.open(part, StandardOpenOption.READ, StandardOpenOption.WRITE);
      download.accept(file);
      if (cached != null && file.size() <= maxBytes) {
        store(part, cached);
      }
      return StoredObject.readFromStart(file);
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

  private static @Nullable FileChannel openCached(Path cached, StoredObject object) {
    FileChannel file = null;
    try {
      file = FileChannel.open(cached);
      if (object.matchesFile(file)) {
        return file;
      }
    } catch (IOException e) {
      // It was never cached, or has been evicted.
    }
    IOUtils.closeQuietly(file);
    return null;
  }

  /** Adds a file and evicts the oldest ones. A failure is ignored: it only costs a download. */
  private void store(Path part, Path cached) {
    try {
      Files.move(part, cached, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      return;
    }
    File[] files =
        cached
            .toFile()
            .getParentFile()
            .listFiles((parent, name) -> CACHE_FILE.matcher(name).matches());
    // The times are read once, because another process may change them during the sort.
    Map<File, Long> modified = new HashMap<>();
    List<File> newestFirst = Arrays.asList(Objects.requireNonNullElse(files, new File[0]));
    newestFirst.forEach(file -> modified.put(file, file.lastModified()));
    modified.put(cached.toFile(), Long.MAX_VALUE);
    newestFirst.sort(Comparator.<File, Long>comparing(modified::get).reversed());
    long total = 0;
    for (File file : newestFirst) {
      total += file.length();
      if (total > maxBytes) {
        FileUtils.deleteQuietly(file);
      }
    }
  }
}
