package io.holdfast.read.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.holdfast.evidence.InputFormat;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.OcMessages;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.EndTrackingReader;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.read.syntax.SyntaxErrors;
import io.holdfast.read.syntax.YamlText;
import io.holdfast.source.Content;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.function.BooleanSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * YAML: cluster objects, single, in Lists or in several documents.
 *
 * @param isOtherText true for a log or a paste that only begins like this format
 */
public record YamlFormat(Predicate<InputFile> isOtherText) implements FormatReader {
  private static final Pattern START =
      Pattern.compile(
          "(?:\\s|#.*+|---)*+(?:- +)?(?:[\"']?\\w++[\"']?:(?:\\s|\\z)|\\{\\s*+\"?\\w++\"?:)");
  private static final Pattern ANCHOR = Pattern.compile("(?m)[:-] &\\w++$");
  private static final Pattern OBJECT_KEY =
      Pattern.compile("(?m)^[- {]*+[\"']?(apiVersion|kind|items)[\"']?:");

  @Override
  public boolean accepts(InputFile file) {
    return looksLikeYaml(file.head())
        && (ContainerLogs.isDump(file.head()) || !isOtherText.test(file));
  }

  public static boolean looksLikeYaml(String head) {
    return START.matcher(head).lookingAt() && OBJECT_KEY.matcher(head).find();
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) throws IOException {
    builder.format(InputFormat.YAML);
    // The prefilter could drop an anchor, so it is used only on oc's output, which has none.
    boolean writtenByOc =
        DumpLayout.role(builder.entry()) != Role.OTHER && !ANCHOR.matcher(content.head()).find();
    YamlPrefilter prefilter = writtenByOc ? new YamlPrefilter(content.lines(), builder) : null;
    IntUnaryOperator inFile = prefilter == null ? line -> line : prefilter::lineInFile;
    OcMessages filtered =
        new OcMessages(
            prefilter == null
                ? ContainerLogs.without(content.text(), content.head())
                : new InputStreamReader(prefilter, UTF_8),
            builder);
    try {
      read(new YamlText(filtered, builder), inFile, () -> content.damage() == null, builder);
    } catch (JsonProcessingException e) {
      builder.setLineOffset(inFile.applyAsInt(SyntaxErrors.line(e)) - SyntaxErrors.line(e));
      throw e;
    } finally {
      filtered.reportErrorOnJudgedKind();
    }
  }

  /** {@code inFile} maps line numbers to the file's. {@code isUndamaged} is called at the end. */
  public static void read(
      Reader yaml, IntUnaryOperator inFile, BooleanSupplier isUndamaged, EvidenceBuilder builder)
      throws IOException {
    EndTrackingReader text = new EndTrackingReader(yaml);
    try (JsonParser parser = Parsers.renumbered(inFile, Parsers.yaml(text, builder))) {
      try {
        new Documents(parser, builder, true).readAll(text, isUndamaged);
      } catch (YAMLException e) {
        throw new JsonParseException(parser, e.getMessage(), e);
      }
    }
  }

  /** The first document of a small file. */
  public static DocumentNode readFirstDocument(Reader text, EvidenceBuilder builder)
      throws IOException {
    try (JsonParser parser = Parsers.yaml(new YamlText(text, builder), builder)) {
      parser.nextToken();
      return DocumentNode.read(parser, Documents.wantedFields(builder));
    } catch (YAMLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
