package io.holdfast.app;

import io.holdfast.report.model.CheckReport;
import io.holdfast.source.IoMessages;
import io.holdfast.source.Sources;
import io.holdfast.stored.WatchLines;
import io.holdfast.timeline.BadInputException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The file that a watch records to: the user's, or a temporary one. */
public final class RecordingFile implements AutoCloseable {
  private static final byte[] FIRST_BYTES =
      ("{\"" + WatchLines.TYPE + "\"").getBytes(StandardCharsets.UTF_8);

  private final Path path;
  private final boolean temporary;
  private @Nullable OutputStream out;

  /**
   * Changes nothing yet. Throws {@link BadInputException} if the path is that of anything but an
   * earlier watch.
   */
  public RecordingFile(@Nullable Path save) {
    temporary = save == null;
    try {
      path = save != null ? save : Files.createTempFile("holdfast-watch", ".jsonl");
      if (temporary) {
        path.toFile().deleteOnExit();
      }
      if (Files.exists(path) && !isReplaceable(path)) {
        throw new BadInputException("--save: " + path + " exists, and is no saved watch");
      }
    } catch (IOException e) {
      throw cannotWrite(save, e);
    }
    if (!Files.isDirectory(path.toAbsolutePath().resolveSibling("."))) {
      throw new BadInputException("--save: " + path + ": its folder does not exist");
    }
  }

  private static boolean isReplaceable(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(FIRST_BYTES.length);
      return head.length == 0 || Arrays.equals(head, FIRST_BYTES);
    }
  }

  /**
   * Empties the file. Unlike a channel, the stream stays open when a thread that writes to it is
   * interrupted.
   */
  public OutputStream create() {
    try {
      Files.write(path, new byte[0]);
      out = new FileOutputStream(path.toFile(), true);
      return out;
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  /** The argument by which it is read, and by which reports name it. */
  public String argument() {
    return temporary ? Sources.CLUSTER : path.toString();
  }

  /** Judges what has been written. The inputs must have {@link #argument}. */
  public CheckReport check(Checker checker, Inputs inputs) {
    try (InputStream in = Files.newInputStream(path)) {
      inputs.sources().readClusterFrom(in);
      return checker.check(inputs);
    } catch (IOException e) {
      throw new BadInputException(path + ": cannot read the recording: " + IoMessages.of(e));
    }
  }

  private static BadInputException cannotWrite(@Nullable Path path, IOException failure) {
    return new BadInputException(
        Objects.toString(path, "the folder for temporary files")
            + ": cannot write the recording: "
            + IoMessages.of(failure));
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(out);
    if (temporary) {
      FileUtils.deleteQuietly(path.toFile());
    }
  }
}
