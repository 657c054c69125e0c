package io.holdfast.read.paste;

import static io.holdfast.read.objects.OtherKinds.showsEvidence;
import static java.util.Objects.requireNonNull;

import io.holdfast.read.core.EvidenceBuilder;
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
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Reads objects from {@code oc describe}, and from YAML or JSON that has been cut or has lost its
 * indentation. All three are keys with values, so it groups adjacent keys and lets {@link
 * PartialObject} classify each group.
 */
final class PartialObjectParser {
  private static final Pattern FIELD =
      Pattern.compile(
          " *+(- ++|\\{ *+)?[\"']?([A-Za-z.][\\w./:-]*?(?: [A-Z][A-Za-z]*+){0,4}+)[\"']?:(?:"
              + " ++(.*+))?");
  private static final Pattern FLAT_SECTION =
      Pattern.compile(
          "versions|relatedObjects|history|metadata|requirementStatus|ownerReferences|managedFields");
  private static final Pattern REFERENCE = Pattern.compile("source|installplan|\\w+Ref");
  private static final Pattern MANAGED_FIELD = Pattern.compile(" *+k:\\{.*\\}:(?: \\{\\})?");
  private static final Pattern BRACKETS = Pattern.compile("[\\[\\]{}, ]++");

  /** The keys that mark a line as part of an object, and not prose. */
  private static final Set<String> OBJECT_KEYS =
      Set.of(
          "apiVersion",
          "kind",
          "name",
          "metadata",
          "spec",
          "status",
          "conditions",
          "lastTransitionTime",
          "phase",
          "type",
          "reason",
          "version",
          "versions",
          "history");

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

  private final EvidenceBuilder builder;
  private final Deque<Heading> headings = new ArrayDeque<>();
  private PartialObject object;
  private Map<String, DocumentNode> group = new LinkedHashMap<>();
  private int groupIndent;

  /** Whether a dash or a bracket opened the group, so that another will end it. */
  private boolean delimited;

  private @Nullable StringBuilder message;

  /** Whether the message is YAML in which a line break stands for a space, and its last line. */
  private boolean folded;

  private int messageLine;
  private int unnamed;

  /** Whether a key of an object has been seen. Until then, lines count as prose. */
  private boolean inObject;

  /** Whether a block has ended since the last key, so that the next may be of another object. */
  private boolean newBlock;

  /** Whether a bracket has opened an item of a list in JSON. */
  private boolean bracket;

  PartialObjectParser(EvidenceBuilder builder) {
    this.builder = builder;
    this.object = new PartialObject(OcCommand.NONE);
  }

  void startCommand(OcCommand command) {
    finish();
    object = new PartialObject(command);
  }

  /** Marks a place where lines are missing. */
  void cut() {
    object.tree().markIncomplete();
    endSection();
  }

  private void endSection() {
    endGroup();
    headings.clear();
    object.tree().endSection();
    inObject = false;
  }

  void endOfBlock() {
    endSection();
    newBlock = true;
  }

  /** The events are the last part of a description. */
  void events() {
    endSection();
    object.markEnded();
  }

  /** The number for the next object that has no name. */
  int nextUnnamed() {
    return ++unnamed;
  }

  private void nextObject(boolean mayBeSame) {
    finish();
    object = object.next(mayBeSame);
  }

  /** The CSV that is being described, unless its own history has been given. */
  Optional<Subject> describedCsv() {
    endGroup();
    return object.hasPhases()
        ? Optional.empty()
        : Optional.of(
            object.subject(
                Kind.CLUSTER_SERVICE_VERSION, builder.pasteOptions(), this::nextUnnamed));
  }

  boolean isInMessage(PasteLine line) {
    return message != null && line.indent() > groupIndent;
  }

  /** Returns whether the line may be part of an object. */
  boolean line(PasteLine line) {
    String text = line.text().stripTrailing();
    if (message == null && MANAGED_FIELD.matcher(text).matches()) {
      return true;
    }
    if (BRACKETS.matcher(text).matches()) {
      endGroup();
      delimited = text.contains("{");
      bracket = delimited && !headings.isEmpty();
      return true;
    }
    Matcher field = FIELD.matcher(text);
    if (!field.matches()) {
      if (message == null) {
        String item = text.stripLeading().replaceFirst("^- ++", "");
        object
            .tree()
            .addItem(
                DocumentNode.scalar(line.number(), unquoted(item)), text.length() - item.length());
      }
      return (continueMessage(text, line.number()) && (line.indent() > 0 || !showsEvidence(text)))
          || (inObject
              && (line.indent() > 0 || text.startsWith("- "))
              && ((!headings.isEmpty() && object.keepsAllFields()) || !showsEvidence(text)));
    }
    String key = camel(field.group(2));
    String value = unquoted(Objects.toString(field.group(3), ""));
    int indent = field.group(1) == null ? line.indent() : field.end(1);
    boolean follows =
        AFTER_MESSAGE.contains(key)
            && (!key.equals("status") || value.isEmpty() || ConditionText.status(value) != null);
    if (message != null
        && !text.startsWith("\"", indent)
        && (indent > groupIndent
            || (field.group(1) == null
                && !follows
                && !isAlignedWithKeys(indent)
                && !value.isEmpty()
                && !key.equals("message")))) {
      return continueMessage(text, line.number()) && (indent > groupIndent || !showsEvidence(text));
    }
    if (newBlock
        && object.hasStatus()
        && (Character.isLowerCase(field.group(2).charAt(0))
            || indent > 0
            || OBJECT_KEYS.contains(key))) {
      nextObject(true);
      newBlock = false;
    }
    newBlock &= object.hasStatus();
    boolean describedName =
        field.group(2).equals("Name") && (indent == 0 || (headings.isEmpty() && group.isEmpty()));
    field(key, value, indent, field.group(1) != null, describedName, line.number());
    if (key.equals("message")) {
      folded = field.group(2).equals(key) && !value.startsWith("|");
      messageLine = line.number();
    }
    if (text.startsWith("\"metadata\"", indent)) { // JSON that is whole has been parsed as such.
      object.tree().markIncomplete();
    }
    if (field.group(2).equals("API Version") && headings.isEmpty()) {
      object.markDescribed();
    }
    inObject |=
        OBJECT_KEYS.contains(key)
            || (indent > 0 && (key.equals("message") || FragmentKinds.ofKey(key).isPresent()));
    // Where a prefix such as "out: " was taken for the key, the real key is in the value.
    return inObject
        && (OBJECT_KEYS.contains(key)
            || key.equals("message")
            || (!headings.isEmpty() && object.keepsAllFields())
            || !showsEvidence(text));
  }

  /**
   * Whether a line stands where the keys after a message would. {@code describe} does not indent a
   * message's further lines.
   */
  private boolean isAlignedWithKeys(int indent) {
    return !headings.isEmpty()
        && indent > headings.getLast().indent()
        && (indent == groupIndent
            || headings.stream().anyMatch(heading -> heading.indent() == indent));
  }

  /** Adds a part of an object that was valid JSON. */
  void value(DocumentNode value) {
    endGroup();
    if (newBlock && object.hasStatus()) {
      nextObject(true);
    }
    newBlock = false;
    if (headings.isEmpty() && !inObject) {
      object.tree().addParsed(value);
    } else if (!headings.isEmpty()) {
      object.tree().addItem(value, headings.peek().indent() + 1);
    }
    walk(value, headings.isEmpty() ? "" : headings.peek().key());
  }

  private void walk(DocumentNode value, String under) {
    object.add(value, under);
    value.elements().forEach(element -> walk(element, under));
    for (Map.Entry<String, DocumentNode> field : value.fields().entrySet()) {
      DocumentNode inner = field.getValue();
      if (!inner.fields().isEmpty() || !inner.elements().isEmpty()) {
        object.heading(field.getKey());
        walk(inner, field.getKey());
      }
    }
  }

  private boolean continueMessage(String text, int line) {
    if (message != null && message.length() < Lines.LONGEST) {
      if (folded
          && !message.isEmpty()
          && message.charAt(0) == '"'
          && message.charAt(message.length() - 1) == '\\') {
        message.setLength(message.length() - 1);
      } else if (!message.isEmpty()) {
        message.append(folded && line == messageLine + 1 ? " " : "\n");
      }
      message.append(text.strip());
      messageLine = line;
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
    boolean flattened = delimited && group.size() == 1 && indent == 0;
    if (opens
        || heading
        || group.containsKey(key)
        || (indent < groupIndent && !flattened)
        || describedName) {
      endGroup();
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
                && !REFERENCE.matcher(headings.peek().key()).matches());
    if (object.isBegun()
        && top
        && (describedName || key.equals("apiVersion"))
        && object.isOverAt(key, indent)) {
      nextObject(false);
    }
    object
        .tree()
        .add(
            key, heading ? null : Strings.CS.removeEnd(value, ","), indent, opens || bracket, line);
    bracket = false;
    if (heading) {
      headings.push(new Heading(key, indent));
      object.heading(key);
      return;
    }
    groupIndent = indent;
    group.put(key, DocumentNode.scalar(line, value));
    if (key.equals("message")) {
      message = new StringBuilder(value.matches("[|>][-+]?") ? "" : value);
    } else if (key.equals("type") && group.containsKey("status") && !delimited) {
      endGroup();
    }
  }

  /** With no indentation left, a section goes on until a key that only an object has. */
  private boolean endsFlatSection(String key) {
    String section = requireNonNull(headings.peek()).key();
    return key.equals("apiVersion")
        || !FLAT_SECTION.matcher(section).matches()
        || (key.equals("name")
            && group.isEmpty()
            && object.hasStatus()
            && section.equals("metadata"));
  }

  private void endMessage() {
    if (message != null) {
      int line = requireNonNull(group.get("message")).line();
      group.put("message", DocumentNode.scalar(line, unquoted(message.toString())));
      object.tree().completeMessage(unquoted(message.toString()));
      message = null;
    }
  }

  private void endGroup() {
    endMessage();
    if (!group.isEmpty()) { // The conditions under this heading are those of the releases on offer.
      if (headings.stream()
          .noneMatch(
              heading -> heading.key().equals("conditionalUpdates") && heading.indent() > 0)) {
        object.add(
            DocumentNode.object(group.values().iterator().next().line(), group),
            headings.isEmpty() ? "" : headings.peek().key());
      }
      group = new LinkedHashMap<>();
      delimited = false;
    }
  }

  void finish() {
    endSection();
    object.addTo(builder, this::nextUnnamed);
  }

  /** "Last Transition Time" is lastTransitionTime, and "API Version" apiVersion. */
  private static String camel(String key) {
    String[] words = key.split(" ", 2);
    return words.length == 1 && !StringUtils.isAllUpperCase(key)
        ? Character.toLowerCase(key.charAt(0)) + key.substring(1)
        : words[0].toLowerCase(Locale.ROOT) + key.substring(words[0].length()).replace(" ", "");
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
