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
 * The JSON that {@code timeline} writes. Beside the changes that people read, it carries the
 * dossier that they were derived from. Reading takes only the dossier, so a saved run goes through
 * the same derivation as its original files, and merges with other inputs as they would.
 */
record SavedTimelineFormat(Consumer<ClusterEvidence> into) implements FormatReader {

  private static final Pattern OURS =
      Pattern.compile("\"kind\"\\s*+:\\s*+\"timeline\"|\\A\\s*+\\{\\s*+\"changes\"");

  @Override
  public boolean accepts(InputFile file) {
    return file.head().stripLeading().startsWith("{") && OURS.matcher(file.head()).find();
  }

  @Override
  public void read(Content content, EvidenceBuilder findings) throws IOException {
    findings.format(InputFormat.TIMELINE);
    ClusterEvidence dossier = null;
    String version = "missing";
    try (JsonParser parser = Parsers.json(content.text(), findings)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String field = parser.currentName();
        parser.nextToken();
        if (field.equals("schemaVersion")) {
          version = parser.getText();
          if (!version.equals(String.valueOf(StoredNames.SCHEMA_VERSION))) {
            break;
          }
        } else if (field.equals(StoredNames.EVIDENCE_FIELD)) {
          dossier = TimelineCodec.decode(parser);
        } else {
          parser.skipChildren();
        }
      }
    } catch (JsonMappingException e) {
      boolean cut = Objects.toString(e.getMessage(), "").contains("end-of-input");
      findings.damaged(
          SyntaxErrors.line(e),
          cut ? "the JSON is cut short" : "the saved timeline's dossier is not valid here");
      return;
    }
    if (!version.equals(String.valueOf(StoredNames.SCHEMA_VERSION))) {
      findings.damaged(
          0,
          "the saved timeline's schemaVersion is "
              + version
              + ", and this holdfast reads "
              + StoredNames.SCHEMA_VERSION);
    } else if (dossier == null || !TimelineCodec.isWhole(dossier)) {
      findings.damaged(0, "the saved timeline lacks its dossier, or a part of it");
    } else {
      findings.budget().changes(dossier.all(Observation.class).count(), findings.entry().path());
      into.accept(dossier);
    }
  }
}
