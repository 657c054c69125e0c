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
import io.holdfast.read.objects.ClusterObjects;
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

/** YAML: cluster objects, single, in Lists or in several documents. */
public final class YamlFormat implements FormatReader {
  private static final Pattern START =
      Pattern.compile(
          "(?:\\s|#.*+|---)*+(?:- +)?(?:[\"']?\\w++[\"']?:(?:\\s|\\z)|\\{\\s*+\"?\\w++\"?:)");
  private static final Pattern ANCHOR = Pattern.compile("(?m)[:-] &\\w++$");
  private static final Pattern OBJECT_KEY =
      Pattern.compile("(?m)^[- {]*+[\"']?(apiVersion|kind|items)[\"']?:");

  private final Predicate<InputFile> isOtherText;

  /** The predicate is true of a log or a paste that only begins as this format does. */
  public YamlFormat(Predicate<InputFile> isOtherText) {
    this.isOtherText = isOtherText;
  }

  @Override
  public boolean accepts(InputFile file) {
    String head = file.head();
    return isIn(head) && !isOtherText.test(file);
  }

  public static boolean isIn(String head) {
    return START.matcher(head).lookingAt() && OBJECT_KEY.matcher(head).find();
  }

  @Override
  public void read(Content content, EvidenceBuilder findings) throws IOException {
    findings.format(InputFormat.YAML);
    // oc writes no anchors, which the sieve could take away.
    boolean byOc =
        DumpLayout.role(findings.entry()) != Role.OTHER && !ANCHOR.matcher(content.head()).find();
    YamlPrefilter sieve = byOc ? new YamlPrefilter(content.lines(), findings) : null;
    IntUnaryOperator inFile = sieve == null ? line -> line : sieve::lineInFile;
    OcMessages filtered =
        new OcMessages(
            sieve == null ? content.text() : new InputStreamReader(sieve, UTF_8), findings);
    try {
      read(new YamlText(filtered, findings), inFile, () -> content.damage() == null, findings);
      filtered.reportRefusal();
    } catch (JsonProcessingException e) {
      findings.linesWereTaken(inFile.applyAsInt(SyntaxErrors.line(e)) - SyntaxErrors.line(e));
      throw e;
    }
  }

  /**
   * Reads text whose lines {@code inFile} gives their numbers. {@code whole} is asked at its end.
   */
  public static void read(
      Reader yaml, IntUnaryOperator inFile, BooleanSupplier whole, EvidenceBuilder findings)
      throws IOException {
    EndTrackingReader text = new EndTrackingReader(yaml);
    try (JsonParser parser = Parsers.renumbered(inFile, Parsers.yaml(text, findings))) {
      try {
        new Documents(parser, findings, true).readAll(text, whole);
      } catch (YAMLException e) {
        throw new JsonParseException(parser, e.getMessage(), e);
      }
    }
  }

  /** The first document of a small file. */
  public static DocumentNode tree(Reader text, EvidenceBuilder findings) throws IOException {
    try (JsonParser parser = Parsers.yaml(new YamlText(text, findings), findings)) {
      parser.nextToken();
      return DocumentNode.read(parser, ClusterObjects::wanted);
    } catch (YAMLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
