package io.holdfast.read.core;

import io.holdfast.source.Content;
import java.io.IOException;

/** Recognises and reads one file format. */
public interface FormatReader {
  /** Whether the file has this format, judging by its path and the start of its text. */
  boolean accepts(InputFile file);

  /** Reads the whole file. What was added before a failure is kept. */
  void read(Content content, EvidenceBuilder builder) throws IOException;
}
