package io.holdfast.source;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Messages for users on why a file could not be read or written. */
public final class IoMessages {
  private IoMessages() {}

  public static String of(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof EOFException) {
      return "the data is cut short";
    }
    if (failure instanceof FileNotFoundException && failure.getMessage() != null) {
      // Its message is "PATH (Reason)", and the caller names the path already.
      return failure.getMessage().replaceFirst("(?s).* \\((.*)\\)$", "$1");
    }
    String message =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return message == null ? "the data is corrupt" : message.lines().findFirst().orElse("");
  }

  /** Decoders throw unchecked exceptions on some corrupt data, with messages that help no user. */
  public static String ofDecoder(Exception failure) {
    return failure instanceof IOException io ? of(io) : "the data is corrupt";
  }
}
