package io.holdfast.report.text;

import io.holdfast.evidence.Accounting;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.Unused;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.TextEscaper;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What became of each input, as {@code --show-inputs} lists it. */
public final class AccountingText {
  private AccountingText() {}

  /** used, set aside or not understood. */
  static String state(Unused part) {
    return part.isSetAside() ? "set aside" : "not understood";
  }

  public static void write(Accounting accounting, Writer out) throws IOException {
    Map<String, List<Unused>> byPath =
        accounting.unused().stream()
            .collect(
                Collectors.groupingBy(
                    part -> part.source().path(), TreeMap::new, Collectors.toList()));
    Map<String, Input> used = new TreeMap<>();
    accounting.used().forEach(input -> used.put(input.path(), input));
    used.keySet().forEach(path -> byPath.putIfAbsent(path, List.of()));
    out.write("\nInputs\n");
    for (Map.Entry<String, List<Unused>> file : byPath.entrySet()) {
      Input input = used.get(file.getKey());
      if (input != null) {
        line(
            "used",
            input.path()
                + ": "
                + input.format().label()
                + (input.status() == Input.Status.EXCERPT ? ", an excerpt" : ""),
            out);
      }
      for (Unused part : file.getValue()) {
        line(state(part), part.source() + ": " + words(part), out);
      }
    }
  }

  private static String words(Unused part) {
    if (!part.isSetAside()) {
      return part.detail() + (part.count() > 1 ? " (and " + (part.count() - 1) + " more)" : "");
    }
    String amount =
        !part.detail().isEmpty()
            ? part.count() + " " + part.detail()
            : part.count() > 1 ? String.valueOf(part.count()) : "";
    return part.reason().words() + (amount.isEmpty() ? "" : " (" + amount + ")");
  }

  private static void line(String state, String text, Writer out) throws IOException {
    out.write("  " + Phrases.padded(state, 16) + TextEscaper.line(text) + "\n");
  }
}
