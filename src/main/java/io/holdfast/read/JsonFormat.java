package io.holdfast.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.holdfast.source.Content;
import java.io.IOException;
import java.util.regex.Pattern;

/** JSON: interval files, cluster-data and cluster objects, one value or many in a row. */
final class JsonFormat implements Format {
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(Documents.LIMITS)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .build();

  private static final Pattern START =
      Pattern.compile("\\s*+(\\[\\s*+)?(\\{\\s*+([\"}]|\\z)|\\]|(?<=\\[)\\z)");

  @Override
  public boolean accepts(Candidate file) {
    String head = file.head();
    return START.matcher(head).lookingAt()
        && !MonitorTextFormat.isBuildLog(file.entry(), head)
        && (file.mayHoldEvidence()
            || head.contains("\"observationType\"")
            || head.contains("\"locator\"")
            || ClusterData.isIn(head)
            || ClusterObjects.areIn(head));
  }

  @Override
  public void read(Content content, Findings findings) throws IOException {
    findings.format("json");
    Tail text = new Tail(content.text());
    try (JsonParser parser = FACTORY.createParser(text)) {
      new Documents(parser, findings, false).readAll(text, content);
    }
  }
}
