package io.holdfast.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonMappingException;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.read.syntax.SyntaxErrors;
import io.holdfast.source.Content;
import io.holdfast.stored.StoredNames;
import io.holdfast.stored.TimelineCodec;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The JSON that {@code timeline} writes: the changes, and the evidence they were derived from. Only
 * the evidence is read, so a saved run is derived and merged just as its original files would be.
 */
record SavedTimelineFormat(Consumer<ClusterEvidence> into) implements FormatReader {
  private static final String VERSION = String.valueOf(StoredNames.SCHEMA_VERSION);
  private static final Pattern SIGNATURE =
      Pattern.compile("\"kind\"\\s*+:\\s*+\"timeline\"|\\A\\s*+\\{\\s*+\"changes\"");

  @Override
  public boolean accepts(InputFile file) {
    return file.head().stripLeading().startsWith("{") && SIGNATURE.matcher(file.head()).find();
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) throws IOException {
    builder.format(InputFormat.TIMELINE);
    ClusterEvidence evidence = null;
    String version = "missing";
    try (JsonParser parser = Parsers.json(content.text(), builder)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String field = parser.currentName();
        parser.nextToken();
        if (field.equals("schemaVersion")) {
          version = parser.getText();
          if (!version.equals(VERSION)) {
            break;
          }
        } else if (field.equals(StoredNames.EVIDENCE_FIELD)) {
          evidence = TimelineCodec.decode(parser);
        } else {
          parser.skipChildren();
        }
      }
    } catch (JsonMappingException e) {
      boolean cut = Objects.toString(e.getMessage(), "").contains("end-of-input");
      builder.damaged(
          SyntaxErrors.line(e),
          cut ? "the JSON is cut short" : "the saved timeline's dossier is not valid here");
      return;
    }
    if (!version.equals(VERSION)) {
      String cause = "the saved timeline's schemaVersion is %s, and this holdfast reads %s";
      builder.damaged(0, cause.formatted(version, VERSION));
    } else if (evidence == null || !TimelineCodec.hasRequiredFields(evidence)) {
      builder.damaged(0, "the saved timeline lacks its dossier, or a part of it");
    } else {
      builder.limits().changes(evidence.all(Observation.class).count(), builder.entry().path());
      into.accept(evidence);
    }
  }
}
