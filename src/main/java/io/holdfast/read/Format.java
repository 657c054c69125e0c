package io.holdfast.read;

import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import java.io.IOException;

/** A kind of file. */
interface Format {
  /** Whether the file is of this kind, judged by the start of its text. */
  boolean accepts(Entry entry, String head);

  /** Reads the whole file. What was added before a failure is kept. */
  void read(Content content, Findings findings) throws IOException;
}
