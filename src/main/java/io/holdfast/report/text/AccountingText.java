package io.holdfast.report.text;

import io.holdfast.evidence.Accounting;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.Unused;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.TextEscaper;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the list of {@code --show-inputs}: each input, and whether it was used. */
public final class AccountingText {
  private AccountingText() {}

  public static void write(Accounting accounting, Writer out) throws IOException {
    Map<String, List<Unused>> byPath = new TreeMap<>();
    for (Unused part : accounting.unused()) {
      byPath.computeIfAbsent(part.source().path(), path -> new ArrayList<>()).add(part);
    }
    Map<String, Input> used = new TreeMap<>();
    accounting.used().forEach(input -> used.put(input.path(), input));
    used.keySet().forEach(path -> byPath.putIfAbsent(path, List.of()));
    out.write("\nInputs\n");
    for (Map.Entry<String, List<Unused>> file : byPath.entrySet()) {
      Input input = used.get(file.getKey());
      if (input != null) {
        String excerpt = input.status() == Input.Status.EXCERPT ? ", an excerpt" : "";
        line("used", input.path() + ": " + input.format().label() + excerpt, out);
      }
      for (Unused part : file.getValue()) {
        String state = part.isSetAside() ? "set aside" : "not understood";
        line(state, part.source() + ": " + describe(part), out);
      }
    }
  }

  private static String describe(Unused part) {
    if (!part.isSetAside()) {
      return part.detail() + (part.count() > 1 ? " (and " + (part.count() - 1) + " more)" : "");
    }
    String amount = Phrases.join(" ", String.valueOf(part.count()), part.detail());
    boolean trivial = part.detail().isEmpty() && part.count() <= 1;
    return part.reason().description() + (trivial ? "" : " (" + amount + ")");
  }

  private static void line(String state, String text, Writer out) throws IOException {
    out.write("  " + Phrases.padded(state, 16) + TextEscaper.line(text) + "\n");
  }
}
