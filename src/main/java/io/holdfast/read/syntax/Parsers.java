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
  private static final StreamReadConstraints DEFAULT_CONSTRAINTS =
      constraints(new LimitTracker(Map.of()));
  private static final JsonFactory JSON = jsonFactory(DEFAULT_CONSTRAINTS);

  private Parsers() {}

  public static JsonParser json(Reader text, EvidenceBuilder builder) throws IOException {
    StreamReadConstraints asked = constraints(builder.limits());
    boolean isDefault =
        asked.getMaxNestingDepth() == DEFAULT_CONSTRAINTS.getMaxNestingDepth()
            && asked.getMaxStringLength() == DEFAULT_CONSTRAINTS.getMaxStringLength();
    return (isDefault ? JSON : jsonFactory(asked)).createParser(text);
  }

  public static JsonParser yaml(Reader text, EvidenceBuilder builder) throws IOException {
    return new YamlFactory(builder).createParser(text);
  }

  /** Wraps a parser of a part of a file, to add the lines before that part to its line numbers. */
  public static JsonParser withLineOffset(int lines, JsonParser parser) {
    return renumbered(line -> line + lines, parser);
  }

  /** Wraps a parser so that {@code inFile} maps its line numbers to those of the file. */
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

      private JsonLocation moved(JsonLocation location) {
        return new JsonLocation(
            location.contentReference(),
            -1,
            inFile.applyAsInt(location.getLineNr()),
            location.getColumnNr());
      }
    };
  }

  /** Throws {@link BadInputException} if a parser failed at one of the limits. */
  public static void requireWithinLimits(JsonProcessingException failure, EvidenceBuilder builder) {
    String message = Objects.toString(failure.getOriginalMessage(), "");
    if (failure instanceof StreamConstraintsException
        && (message.contains("nesting depth") || message.contains("String value length"))) {
      Limit limit = message.contains("nesting") ? Limit.NESTING : Limit.SCALAR;
      throw builder.limits().exceeded(limit, builder.source(SyntaxErrors.line(failure)).toString());
    }
  }

  private static StreamReadConstraints constraints(LimitTracker limits) {
    return StreamReadConstraints.builder()
        .maxStringLength(limits.asInt(Limit.SCALAR))
        .maxNestingDepth(limits.asInt(Limit.NESTING))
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

    private final transient EvidenceBuilder builder;

    YamlFactory(EvidenceBuilder builder) {
      super(
          YAMLFactory.builder()
              .streamReadConstraints(constraints(builder.limits()))
              .disable(StreamReadFeature.AUTO_CLOSE_SOURCE));
      this.builder = builder;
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
            builder.limits().require(Limit.ALIASES, ++aliases, builder.entry().path());
          }
          return super.filterEvent(event);
        }
      };
    }
  }
}
