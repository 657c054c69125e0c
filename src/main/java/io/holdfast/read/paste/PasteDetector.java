package io.holdfast.read.paste;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.OcMessages;
import io.holdfast.source.Content;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Distinguishes a paste, which is read as far as possible, from a whole file, which must parse. */
public final class PasteDetector {
  /** A YAML line: its indentation with any dash, its key, and its value. */
  private static final Pattern KEY =
      Pattern.compile(
          "( *+(?:- ++)*+)(?:\"[^\"]*+\"|'[^']*+'|[^\\s:][^:]*+(?::\\S[^:]*+)*+):(?: ++(.*+))?");

  private static final Pattern TOP_LEVEL_KEY =
      Pattern.compile("[\"']?(apiVersion|kind|items|object)[\"']?:.*+");

  private static final Pattern WEB_INDENTATION = Pattern.compile("(?m)^ *+\u00a0");

  private PasteDetector() {}

  /** Whether it was copied from a web page, or has the colours of jq or yq. */
  private static boolean isStyled(InputFile file) {
    return (file.head().indexOf('\u00a0') >= 0 && WEB_INDENTATION.matcher(file.head()).find())
        || (file.head().contains("\u001b[") && !FileNames.hasJsonOrYamlExtension(file.entry()));
  }

  /** Whether text that begins as YAML has more in it, or is only a part of an object. */
  public static boolean isPastedYaml(InputFile file) {
    if (isStyled(file)) {
      return true;
    }
    boolean calledYaml = FileNames.hasJsonOrYamlExtension(file.entry());
    List<String> lines = file.head().lines().filter(line -> !line.isBlank()).toList();
    int top = -1;
    int scalar = Integer.MAX_VALUE;
    boolean object = false;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).stripTrailing();
      int indent = line.length() - line.stripLeading().length();
      if (indent > scalar
          || line.equals("---")
          || OcMessages.isMessage(line)
          || (line.startsWith("#", indent) && OcCommand.parse(line) == null)) {
        continue;
      }
      top = top < 0 ? indent : top;
      Matcher key = KEY.matcher(line);
      boolean keyed = key.matches();
      boolean last = i == lines.size() - 1;
      boolean prose =
          !calledYaml
              && !last
              && indent == 0
              && !line.startsWith("- ")
              && (!keyed || line.matches("[A-Z]\\w*+[ :].*+"));
      boolean documentEnd = line.equals("...") && (last || lines.get(i + 1).startsWith("---"));
      if (indent < top
          || prose
          || (line.startsWith("\"", indent)
              && line.endsWith(",")
              && !file.head().stripLeading().startsWith("{"))
          || (!documentEnd && PasteLine.isPasteMarker(line))) {
        return true;
      }
      int depth = keyed ? key.group(1).length() : indent;
      object |=
          line.startsWith("{", indent)
              || (keyed
                  && depth <= top + (line.startsWith("- ", top) ? 2 : 0)
                  && TOP_LEVEL_KEY.matcher(line.substring(depth)).matches());
      scalar = !keyed || key.group(2) != null ? depth : Integer.MAX_VALUE;
    }
    // Unlike oc, a tool may put metadata first, and the head may then end before the kind.
    return !object && !file.head().stripLeading().startsWith("metadata:");
  }

  private static boolean hasPasteMarker(String json) {
    // Nearly every line of JSON begins as no marker does, which is quicker to test.
    for (String line : json.split("\n", -1)) {
      String bare = line.stripLeading();
      boolean plain = bare.startsWith("\"") || bare.startsWith("}") || bare.equals("{");
      if (!plain && PasteLine.isPasteMarker(line.stripTrailing())) {
        return true;
      }
    }
    return false;
  }

  /** Whether text that begins as JSON has more in it, or is only a part of a document. */
  public static boolean isPastedJson(InputFile file) {
    String head = file.head();
    if (isStyled(file) || hasPasteMarker(head)) {
      return true;
    }
    if (Stream.of(
            "kind",
            "alertname",
            "locator",
            "items",
            "csv_conditions",
            "involvedObject",
            "observationType")
        .noneMatch(key -> head.contains('"' + key + '"'))) {
      // Insights leaves the kind out of whole objects, whose paths tell it.
      return (head.contains("\"conditions\"") || head.contains("\"lastTransitionTime\""))
          && DumpLayout.impliedKind(file.entry()).isEmpty();
    }
    if (head.length() > Content.HEAD / 2
        && head.startsWith("{")
        && head.contains("\"items\"")
        && head.contains("\"locator\"")
        && FileNames.hasJsonOrYamlExtension(file.entry())) {
      return false;
    }
    try (JsonParser parser = new JsonFactory().createParser(head)) {
      parser.nextToken();
      parser.skipChildren();
      String rest =
          OcMessages.withoutLeading(head.substring((int) parser.currentLocation().getCharOffset()))
              .stripLeading();
      return rest.startsWith(",")
          || (!rest.isEmpty()
              && !rest.startsWith("{")
              && !rest.startsWith("[")
              && !file.entry().name().endsWith(".json"));
    } catch (IOException e) {
      return false;
    }
  }
}
