package io.holdfast.read.core;

import io.holdfast.source.Content;
import java.io.IOException;

/** A kind of file. */
public interface FormatReader {
  /** Whether the file is of this kind, judged by the start of its text. */
  boolean accepts(InputFile file);

  /** Reads the whole file. What was added before a failure is kept. */
  void read(Content content, EvidenceBuilder findings) throws IOException;
}
