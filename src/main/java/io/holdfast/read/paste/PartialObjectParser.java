package io.holdfast.read.paste;

import static java.util.Objects.requireNonNull;

import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.GoString;
import io.holdfast.source.Lines;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads objects from {@code oc describe}, and from YAML or JSON that has been cut or has lost its
 * indentation. All three are keys with values, so it gathers them into runs and lets {@link
 * PartialObject} tell each run by its keys.
 */
final class PartialObjectParser {
  private static final Pattern FIELD =
      Pattern.compile(
          " *+(- ++|\\{ *+)?[\"']?([A-Za-z.][\\w./:-]*?(?: [A-Z][A-Za-z]*+){0,4}+)[\"']?:(?:"
              + " ++(.*+))?");
  private static final Pattern BRACKETS = Pattern.compile("[\\[\\]{}, ]++");

  /** The keys that end a message of several lines. */
  private static final Set<String> AFTER_MESSAGE =
      Set.of(
          "observedGeneration",
          "phase",
          "reason",
          "status",
          "type",
          "lastTransitionTime",
          "lastUpdateTime",
          "name",
          "apiVersion",
          "kind",
          "events");

  private record Heading(String key, int indent) {}

  private final EvidenceBuilder findings;
  private final Deque<Heading> headings = new ArrayDeque<>();
  private PartialObject object;
  private Map<String, DocumentNode> run = new LinkedHashMap<>();
  private int runIndent;

  /** Whether a dash or a bracket opened the run, so that another will end it. */
  private boolean delimited;

  private @Nullable StringBuilder message;
  private int unnamed;

  /** The lines that are taken only if they turn out to be of an object. */
  private boolean active;

  PartialObjectParser(EvidenceBuilder findings) {
    this.findings = findings;
    this.object = new PartialObject(OcCommand.NONE);
  }

  /** Begins the output of a command. */
  void under(OcCommand command) {
    finish();
    object = new PartialObject(command);
  }

  /** Lines are missing here. */
  void cut() {
    endRun();
    headings.clear();
    active = false;
  }

  /** The CSV that is being described, unless its own history has been given. */
  Optional<Subject> describedCsv() {
    endRun();
    return object.hasPhases()
        ? Optional.empty()
        : Optional.of(
            object.subject(Kind.CLUSTER_SERVICE_VERSION, findings.hints(), () -> ++unnamed));
  }

  boolean isInMessage(PasteLine line) {
    return message != null && line.indent() > runIndent;
  }

  /** Returns whether the line may be of an object. */
  boolean line(PasteLine line) {
    String text = line.text().stripTrailing();
    if (BRACKETS.matcher(text).matches()) {
      endRun();
      delimited = text.contains("{");
      return true;
    }
    Matcher field = FIELD.matcher(text);
    if (!field.matches()) {
      return (goesOn(text) && (line.indent() > 0 || !showsEvidence(text)))
          || (active && (line.indent() > 0 || text.startsWith("- ")) && !showsEvidence(text));
    }
    String key = camel(field.group(2));
    String value = unquoted(Objects.toString(field.group(3), ""));
    int indent = field.group(1) == null ? line.indent() : field.end(1);
    boolean follows =
        AFTER_MESSAGE.contains(key)
            && (!key.equals("status") || value.isEmpty() || ConditionText.status(value) != null);
    if (message != null
        && !text.startsWith("\"", indent)
        && (indent > runIndent
            || (field.group(1) == null
                && !follows
                && !value.isEmpty()
                && !key.equals("message")))) {
      return goesOn(text) && (indent > runIndent || !showsEvidence(text));
    }
    field(
        key,
        value,
        indent,
        field.group(1) != null,
        field.group(2).equals("Name") && indent == 0,
        line.number());
    active |= PartialObject.KEYS.contains(key);
    // Where a prefix such as "out: " was taken for the key, the real key is in the value.
    return active
        && (PartialObject.KEYS.contains(key) || key.equals("message") || !showsEvidence(text));
  }

  private static boolean showsEvidence(String text) {
    return EvidenceDetector.ofJudgedKind(text)
        || EvidenceDetector.ofUnhealthyRow(text)
        || EvidenceDetector.ofTrouble(text);
  }

  /** A part of an object that was whole JSON. */
  void value(DocumentNode value) {
    endRun();
    walk(value, headings.isEmpty() ? "" : headings.peek().key());
  }

  private void walk(DocumentNode value, String under) {
    object.add(value, under);
    value.elements().forEach(element -> walk(element, under));
    value
        .fields()
        .forEach(
            (key, inner) -> {
              if (!inner.fields().isEmpty() || !inner.elements().isEmpty()) {
                object.heading(key);
                walk(inner, key);
              }
            });
  }

  private boolean goesOn(String text) {
    if (message != null && message.length() < Lines.LONGEST) {
      message.append(message.isEmpty() ? "" : "\n").append(text.strip());
    }
    return message != null;
  }

  private void field(
      String key, String value, int indent, boolean opens, boolean describedName, int line) {
    boolean heading =
        value.isEmpty()
            && !List.of("message", "reason", "namespace", "version", "completionTime")
                .contains(key);
    endMessage();
    // With no indentation left, an item's second key stands under its dash.
    boolean flattened = delimited && run.size() == 1 && indent == 0;
    if (opens
        || heading
        || run.containsKey(key)
        || (indent < runIndent && !flattened)
        || describedName) {
      endRun();
    }
    delimited |= opens;
    while (!headings.isEmpty()
        && headings.peek().indent() >= indent
        && (indent > 0 || heading || headings.peek().indent() > 0 || endsFlatSection(key))) {
      headings.pop();
    }
    boolean top =
        headings.isEmpty()
            || headings.peek().key().equals("items")
            || (key.equals("apiVersion")
                && headings.peek().indent() == 0
                && !headings.peek().key().equals("source"));
    if (object.isBegun()
        && top
        && ((describedName && object.hasStatus())
            || (key.equals("apiVersion") && object.hasStatus()))) {
      OcCommand command = object.command();
      finish();
      object =
          new PartialObject(
              new OcCommand(command.kind(), "", command.namespace(), "", command.mayWatch()));
    }
    if (heading) {
      headings.push(new Heading(key, indent));
      object.heading(key);
      return;
    }
    runIndent = indent;
    run.put(key, DocumentNode.scalar(line, value));
    if (key.equals("message")) {
      message = new StringBuilder(value.matches("[|>][-+]?") ? "" : value);
    } else if (key.equals("type") && run.containsKey("status") && !delimited) {
      endRun();
    }
  }

  /** With no indentation left, a section goes on until a key that only an object has. */
  private boolean endsFlatSection(String key) {
    return key.equals("apiVersion")
        || !List.of(
                "versions",
                "relatedObjects",
                "history",
                "metadata",
                "requirementStatus",
                "ownerReferences",
                "managedFields")
            .contains(requireNonNull(headings.peek()).key())
        || (key.equals("name")
            && run.isEmpty()
            && object.hasStatus()
            && requireNonNull(headings.peek()).key().equals("metadata"));
  }

  private void endMessage() {
    if (message != null) {
      run.put(
          "message",
          DocumentNode.scalar(
              requireNonNull(run.get("message")).line(), unquoted(message.toString())));
      message = null;
    }
  }

  private void endRun() {
    endMessage();
    if (!run.isEmpty()) {
      object.add(
          DocumentNode.object(run.values().iterator().next().line(), run),
          headings.isEmpty() ? "" : headings.peek().key());
      run = new LinkedHashMap<>();
      delimited = false;
    }
  }

  void finish() {
    cut();
    object.addTo(findings, () -> ++unnamed);
  }

  /** "Last Transition Time" is lastTransitionTime, and "API Version" apiVersion. */
  private static String camel(String key) {
    String[] words = key.split(" ", 2);
    return words.length == 1
        ? Character.toLowerCase(key.charAt(0)) + key.substring(1)
        : words[0].toLowerCase(Locale.ROOT) + words[1].replace(" ", "");
  }

  private static String unquoted(String value) {
    GoString quoted = GoString.at(value, 0);
    if (quoted != null && value.substring(quoted.end()).matches("[,}\\] ]*+")) {
      return quoted.text();
    }
    if (value.length() > 1 && value.startsWith("'") && value.endsWith("'")) {
      return value.substring(1, value.length() - 1).replace("''", "'");
    }
    return List.of("{", "[", "[{").contains(value)
        ? ""
        : value.matches("<nil>|<none>|null,?") ? " " : value;
  }
}
