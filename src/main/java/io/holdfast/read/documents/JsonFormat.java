package io.holdfast.read.documents;

import com.fasterxml.jackson.core.JsonParser;
import io.holdfast.evidence.InputFormat;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.OcMessages;
import io.holdfast.read.monitor.IntervalItems;
import io.holdfast.read.monitor.scan.IntervalScanner;
import io.holdfast.read.syntax.EndTrackingReader;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.source.Content;
import io.holdfast.source.Limit;
import java.io.IOException;
import java.io.Reader;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * JSON: interval files, cluster-data and cluster objects, one value or many in a row.
 *
 * @param isOtherText true for a log or a paste that only begins like this format
 */
public record JsonFormat(Predicate<InputFile> isOtherText) implements FormatReader {

  private static final Pattern START =
      Pattern.compile("\\s*+(\\[\\s*+)?(\\{\\s*+([\"}]|\\z)|\\]|(?<=\\[)\\z)");

  @Override
  public boolean accepts(InputFile file) {
    return START.matcher(file.head()).lookingAt()
        && (ContainerLogs.isDump(file.head()) || !isOtherText.test(file));
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) throws IOException {
    builder.format(InputFormat.JSON);
    IntervalItems intervals = new IntervalItems(builder);
    Reader rest =
        IntervalScanner.scan(content, intervals, Documents.wantedFields(builder), builder);
    OcMessages filtered = new OcMessages(ContainerLogs.without(rest, content.head()), builder);
    EndTrackingReader text =
        new EndTrackingReader(
            filtered,
            length -> builder.limits().require(Limit.SCALAR, length, builder.entry().path()));
    try (JsonParser parser = Parsers.json(text, builder)) {
      new Documents(parser, builder, false, intervals)
          .readAll(text, () -> content.damage() == null);
    } finally {
      filtered.reportErrorOnJudgedKind();
    }
  }
}
