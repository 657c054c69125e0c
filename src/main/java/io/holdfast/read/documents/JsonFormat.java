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
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** JSON: interval files, cluster-data and cluster objects, one value or many in a row. */
public final class JsonFormat implements FormatReader {

  private static final Pattern START =
      Pattern.compile("\\s*+(\\[\\s*+)?(\\{\\s*+([\"}]|\\z)|\\]|(?<=\\[)\\z)");

  private final Predicate<InputFile> isOtherText;

  /** The predicate is true of a log or a paste that only begins as this format does. */
  public JsonFormat(Predicate<InputFile> isOtherText) {
    this.isOtherText = isOtherText;
  }

  @Override
  public boolean accepts(InputFile file) {
    String head = file.head();
    return START.matcher(head).lookingAt() && !isOtherText.test(file);
  }

  @Override
  public void read(Content content, EvidenceBuilder findings) throws IOException {
    findings.format(InputFormat.JSON);
    IntervalItems intervals = new IntervalItems(findings);
    OcMessages filtered =
        new OcMessages(
            IntervalScanner.sift(content, intervals, Documents::wanted, findings), findings);
    EndTrackingReader text =
        new EndTrackingReader(
            filtered,
            length -> findings.budget().require(Limit.SCALAR, length, findings.entry().path()));
    try (JsonParser parser = Parsers.json(text, findings)) {
      new Documents(parser, findings, false, intervals)
          .readAll(text, () -> content.damage() == null);
    }
    filtered.reportRefusal();
  }
}
