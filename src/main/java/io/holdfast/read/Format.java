package io.holdfast.read;

import io.holdfast.source.Content;
import java.io.IOException;

/** A kind of file. */
interface Format {
  /** Whether the file is of this kind, judged by the start of its text. */
  boolean accepts(Candidate file);

  /** Reads the whole file. What was added before a failure is kept. */
  void read(Content content, Findings findings) throws IOException;
}
