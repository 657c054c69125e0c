package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import io.holdfast.read.Layout.Role;
import io.holdfast.source.Content;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.YAMLException;

/** YAML: cluster objects, single, in Lists or in several documents. */
final class YamlFormat implements Format {
  private static final Pattern START =
      Pattern.compile(
          "(?:\\s|#.*+|---)*+(?:- +)?(?:[\"']?\\w++[\"']?:(?:\\s|\\z)|\\{\\s*+\"?\\w++\"?:)");
  private static final Pattern ANCHOR = Pattern.compile("(?m)[:-] &\\w++$");
  private static final Pattern OBJECT_KEY =
      Pattern.compile("(?m)^[- {]*+[\"']?(apiVersion|kind|items)[\"']?:");

  @Override
  public boolean accepts(Candidate file) {
    String head = file.head();
    return isIn(head)
        && !TextFormat.isBuildLog(file.entry(), head)
        && (file.mayHoldEvidence() || ClusterObjects.areIn(head))
        && !(file.mayBePasted() && PasteSigns.inYaml(file));
  }

  static boolean isIn(String head) {
    return START.matcher(head).lookingAt() && OBJECT_KEY.matcher(head).find();
  }

  @Override
  public void read(Content content, Findings findings) throws IOException {
    findings.format("yaml");
    // oc writes no anchors, which the sieve could take away.
    boolean byOc =
        Layout.role(findings.entry()) != Role.OTHER && !ANCHOR.matcher(content.head()).find();
    Reader text =
        byOc
            ? new InputStreamReader(new YamlSieve(content.utf8(), findings), UTF_8)
            : content.text();
    read(new YamlText(text, findings), 0, () -> content.damage() == null, findings);
  }

  /**
   * Reads text that has so many of its file's lines before it. {@code whole} is asked at its end.
   */
  static void read(Reader yaml, int linesBefore, BooleanSupplier whole, Findings findings)
      throws IOException {
    Tail text = new Tail(yaml);
    try (JsonParser parser = Parsers.after(linesBefore, Parsers.yaml(text, findings))) {
      try {
        new Documents(parser, findings, true).readAll(text, whole);
      } catch (YAMLException e) {
        throw new JsonParseException(parser, e.getMessage(), e);
      }
    }
  }

  /** The first document of a small file. */
  static Tree tree(Reader text, Findings findings) throws IOException {
    try (JsonParser parser = Parsers.yaml(new YamlText(text, findings), findings)) {
      parser.nextToken();
      return Tree.read(parser, ClusterObjects::wanted);
    } catch (YAMLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
