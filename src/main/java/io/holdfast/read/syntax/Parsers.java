package io.holdfast.read.syntax;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.dataformat.yaml.YAMLAnchorReplayingParser;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.source.Limit;
import io.holdfast.source.LimitTracker;
import java.io.IOException;
import java.io.Reader;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;

/** JSON and YAML parsers that keep to a run's limits. */
public final class Parsers {
  private static final StreamReadConstraints USUAL = constraints(new LimitTracker(Map.of()));
  private static final JsonFactory JSON = jsonFactory(USUAL);

  private Parsers() {}

  public static JsonParser json(Reader text, EvidenceBuilder findings) throws IOException {
    StreamReadConstraints asked = constraints(findings.budget());
    boolean usual =
        asked.getMaxNestingDepth() == USUAL.getMaxNestingDepth()
            && asked.getMaxStringLength() == USUAL.getMaxStringLength();
    return (usual ? JSON : jsonFactory(asked)).createParser(text);
  }

  public static JsonParser yaml(Reader text, EvidenceBuilder findings) throws IOException {
    return new YamlFactory(findings).createParser(text);
  }

  /** The same parser for a part of a file, which has so many lines before it. */
  public static JsonParser after(int lines, JsonParser parser) {
    return renumbered(line -> line + lines, parser);
  }

  /** The same parser for text whose lines have other numbers in their file. */
  public static JsonParser renumbered(IntUnaryOperator inFile, JsonParser parser) {
    return new JsonParserDelegate(parser) {
      @Override
      public JsonLocation currentTokenLocation() {
        return moved(delegate.currentTokenLocation());
      }

      @Override
      public JsonLocation currentLocation() {
        return moved(delegate.currentLocation());
      }

      private JsonLocation moved(JsonLocation own) {
        return new JsonLocation(
            own.contentReference(), -1, inFile.applyAsInt(own.getLineNr()), own.getColumnNr());
      }
    };
  }

  /** Throws {@link BadInputException} if a parser failed at one of the limits. */
  public static void requireWithinLimits(
      JsonProcessingException failure, EvidenceBuilder findings) {
    String message =
        failure instanceof StreamConstraintsException
            ? Objects.toString(failure.getOriginalMessage(), "")
            : "";
    if (message.contains("nesting depth") || message.contains("String value length")) {
      throw findings
          .budget()
          .crossed(
              message.contains("nesting") ? Limit.NESTING : Limit.SCALAR,
              findings.source(SyntaxErrors.line(failure)).toString());
    }
  }

  private static StreamReadConstraints constraints(LimitTracker budget) {
    return StreamReadConstraints.builder()
        .maxStringLength(budget.asInt(Limit.SCALAR))
        .maxNestingDepth(budget.asInt(Limit.NESTING))
        .build();
  }

  private static JsonFactory jsonFactory(StreamReadConstraints constraints) {
    return JsonFactory.builder()
        .streamReadConstraints(constraints)
        .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
        .build();
  }

  /** Its parsers resolve aliases, and count them. */
  private static final class YamlFactory extends YAMLFactory {
    private static final long serialVersionUID = 1;

    private final transient EvidenceBuilder findings;

    YamlFactory(EvidenceBuilder findings) {
      super(
          YAMLFactory.builder()
              .streamReadConstraints(constraints(findings.budget()))
              .disable(StreamReadFeature.AUTO_CLOSE_SOURCE));
      this.findings = findings;
    }

    @Override
    protected YAMLParser _createParser(Reader text, IOContext context) {
      LoaderOptions options = new LoaderOptions();
      options.setCodePointLimit(Integer.MAX_VALUE);
      return new YAMLAnchorReplayingParser(
          context, _parserFeatures, _yamlParserFeatures, options, null, text) {
        private long aliases;

        @Override
        protected Event filterEvent(Event event) {
          if (event instanceof AliasEvent) {
            findings.budget().require(Limit.ALIASES, ++aliases, findings.entry().path());
          }
          return super.filterEvent(event);
        }
      };
    }
  }
}
