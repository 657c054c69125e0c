package io.holdfast.read.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.evidence.InputFormat;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.source.Content;
import io.holdfast.source.Lines;
import java.io.IOException;

/** The log of the CVO, or of the machine-config controller or daemon, in a dump. */
public final class ControllerLogFormat implements FormatReader {
  /** This much of a line's start has its time. */
  private static final int STAMP_BYTES = 60;

  @Override
  public boolean accepts(InputFile file) {
    return file.role() == Role.LOG && DumpLayout.isControllerLog(file.entry());
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) throws IOException {
    LoggedErrors errors = new LoggedErrors(builder);
    Lines lines = content.lines();
    byte[] lastStart = new byte[STAMP_BYTES];
    while (lines.advance()) {
      if (errors.mayShowError(lines)) {
        errors.line(lines.text(), lines.number());
      }
      if (lines.end() - lines.start() >= STAMP_BYTES
          && !Character.isWhitespace(lines.bytes()[lines.start()])) {
        System.arraycopy(lines.bytes(), lines.start(), lastStart, 0, STAMP_BYTES);
      }
    }
    builder.format(InputFormat.OPERATOR_LOG);
    errors.finish(LogTime.of(new String(lastStart, UTF_8)), !builder.entry().named());
  }
}
