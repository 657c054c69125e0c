package io.holdfast.read.watch;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.holdfast.evidence.InputFormat;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.EndTrackingReader;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.source.Content;
import io.holdfast.stored.WatchLines;
import java.io.IOException;

/**
 * The file that {@code holdfast watch} saves. Every line has the format's key, so a part of one is
 * recognised too.
 */
public final class SavedWatchFormat implements FormatReader {
  private static final String KEY = "\"" + WatchLines.TYPE + "\"";

  @Override
  public boolean accepts(InputFile file) {
    String head = file.head().stripLeading();
    int key = head.startsWith("{") ? head.indexOf(KEY) : -1;
    return key >= 0 && head.startsWith(":", key + KEY.length());
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) throws IOException {
    SavedWatch watch = new SavedWatch(builder);
    EndTrackingReader text = new EndTrackingReader(content.text());
    try (JsonParser parser = Parsers.json(text, builder)) {
      boolean readable = true;
      while (readable && parser.nextToken() != null) {
        readable = watch.add(DocumentNode.read(parser, (soFar, field) -> true));
      }
    } catch (JsonProcessingException e) {
      // A recorder that is killed may leave half a line. The missing last line is reported anyway.
      if (!text.isCutAt(e) || watch.hasEnded()) {
        throw e;
      }
    } finally {
      watch.finish();
      builder.format(InputFormat.WATCH);
    }
  }
}
