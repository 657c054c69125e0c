package io.holdfast.read.paste;

import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.objects.ObjectReader;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.TypedTimes;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads what {@code describe} prints for Kubernetes' own kinds, which is not the tree of their
 * fields and does not name the kind.
 */
final class Descriptions {
  private static final Pattern KEY = Pattern.compile("([A-Z][\\w -]{0,60}+):(?: ++(.*+))?");
  private static final Pattern CONDITIONS_HEADING =
      Pattern.compile("Type ++Status(?: ++[A-Z]\\w++)*+");
  private static final String TIME =
      "[A-Z][a-z]{2}, \\d\\d [A-Z][a-z]{2} \\d{4} [\\d:]{8} [+-]\\d{4}";
  private static final Pattern CONDITION =
      Pattern.compile(
          "([A-Za-z][\\w./-]*+) (True|False|Unknown)(?: ("
              + TIME
              + ") ("
              + TIME
              + "))?(?: (\\S++))?(?: (.*+))?");
  private static final Pattern ENTRY =
      Pattern.compile("(?:(?:Labels|Annotations): )?([\\w./-]++)(?:=|: |:$)(.*+)");
  private static final int LONGEST = 20_000;

  private final EvidenceBuilder builder;
  private final IntSupplier unnamed;

  /** The index before which the lines of the current block have been searched for a description. */
  private int searched;

  Descriptions(EvidenceBuilder builder, IntSupplier unnamed) {
    this.builder = builder;
    this.unnamed = unnamed;
  }

  void nextBlock() {
    searched = 0;
  }

  /**
   * Reads a description, or a part of one, that begins at a line. Returns how many lines it has; 0
   * if there is none.
   */
  int take(List<PasteLine> block, int first, OcCommand command) {
    String opening = block.get(first).text().strip();
    if (first < searched
        || !(KEY.matcher(opening).matches() || CONDITIONS_HEADING.matcher(opening).matches())) {
      return 0;
    }
    int end = endOf(block, first);
    List<PasteLine> lines = block.subList(first, end);
    List<String> texts =
        lines.stream().map(line -> StringUtils.normalizeSpace(line.text())).toList();
    List<DocumentNode> conditions = conditions(lines, texts);
    boolean isTree =
        texts.stream()
            .anyMatch(
                text ->
                    text.startsWith("API Version: ") || text.startsWith("Last Transition Time: "));
    Optional<Kind> asked =
        command.kind().filter(kind -> command.printsObjects() && ObjectTables.reads(kind));
    Kind kind =
        isTree
            ? null
            : TableLayouts.BUILT_IN
                .kindMatching(TableLayouts.PrintedKind::described, texts)
                .or(() -> FragmentKinds.ofConditions(conditions))
                .or(
                    () ->
                        asked.filter(
                            one ->
                                !conditions.isEmpty()
                                    || (!one.info().olm()
                                        && !TableLayouts.BUILT_IN.readingsOf(one).isEmpty())))
                .or(
                    () ->
                        Optional.ofNullable(builder.pasteOptions().subject())
                            .map(Subject::kind)
                            .filter(any -> !conditions.isEmpty()))
                .orElse(null);
    searched = end;
    if (kind == null && conditions.isEmpty()) {
      return 0;
    }
    if (kind == null) {
      builder.notUnderstood(
          Unused.Reason.NOT_JUDGED, lines.get(0).number(), FragmentKinds.UNKNOWN_KIND);
      return lines.size();
    }
    boolean whole =
        opening.startsWith("Name:")
            && end < block.size()
            && block.get(end).text().stripLeading().startsWith("Events:")
            && lines.stream().noneMatch(PasteLine::isCut);

    return add(kind, lines, conditions, whole, command) ? lines.size() : 0;
  }

  /** It ends at its events, at the next object, or at prose. */
  private static int endOf(List<PasteLine> block, int first) {
    int indent = block.get(first).indent();
    int end = first + 1;
    for (; end < Math.min(block.size(), first + LONGEST); end++) {
      PasteLine line = block.get(end);
      String text = StringUtils.normalizeSpace(line.text());
      boolean outer = line.indent() <= indent;
      if (outer && (text.startsWith("Events:") || text.startsWith("Name:"))) {
        break;
      }
      if (outer
          && !line.isEmpty()
          && !line.isCut()
          && !KEY.matcher(text).matches()
          && !CONDITION.matcher(text).matches()
          && !CONDITIONS_HEADING.matcher(text).matches()
          && TableLayouts.BUILT_IN
              .kindMatching(TableLayouts.PrintedKind::described, List.of(text))
              .isEmpty()) {
        break;
      }
    }
    return end;
  }

  private static List<DocumentNode> conditions(List<PasteLine> lines, List<String> texts) {
    List<DocumentNode> conditions = new ArrayList<>();
    boolean inTable = false;
    for (int i = 0; i < lines.size(); i++) {
      Matcher row = CONDITION.matcher(texts.get(i));
      int line = lines.get(i).number();
      if (inTable && row.matches()) {
        Map<String, DocumentNode> fields = new HashMap<>();
        List<String> keys =
            List.of(
                "type", "status", "lastHeartbeatTime", "lastTransitionTime", "reason", "message");
        for (int group = 1; group <= keys.size(); group++) {
          String text = Objects.toString(row.group(group), "");
          fields.put(
              keys.get(group - 1),
              keys.get(group - 1).endsWith("Time")
                  ? time(text, line)
                  : DocumentNode.scalar(line, text));
        }
        conditions.add(DocumentNode.object(line, fields));
      }
      inTable =
          CONDITIONS_HEADING.matcher(texts.get(i)).matches()
              || (inTable && (row.matches() || !KEY.matcher(texts.get(i)).matches()));
    }
    return conditions;
  }

  private static DocumentNode time(String text, int line) {
    return DocumentNode.scalar(line, Objects.toString(TypedTimes.inUtc(text), ""));
  }

  private boolean add(
      Kind kind,
      List<PasteLine> lines,
      List<DocumentNode> conditions,
      boolean whole,
      OcCommand command) {
    int first = lines.get(0).number();
    CellSignals signals = new CellSignals(kind);
    Map<String, String> top = new HashMap<>();
    NavigableMap<Integer, String> parents = new TreeMap<>();
    for (PasteLine line : lines) {
      Matcher key = KEY.matcher(line.text().strip());
      if (key.matches()) {
        parents.tailMap(line.indent(), true).clear();
        String value = StringUtils.normalizeSpace(Objects.toString(key.group(2), ""));
        if (parents.isEmpty()) {
          top.putIfAbsent(key.group(1), value);
        }
        signals.addKey(
            parents.isEmpty() ? key.group(1) : parents.lastEntry().getValue() + "/" + key.group(1),
            value);
        parents.put(line.indent(), key.group(1));
      }
    }
    String name = top.getOrDefault("Name", "");
    if (name.isEmpty() && conditions.isEmpty() && signals.firstUnsettled().isEmpty()) {
      return false;
    }
    Subject subject =
        name.isEmpty()
            ? FragmentKinds.subject(kind, command, builder.pasteOptions(), unnamed)
            : ObjectReader.subject(kind, top.getOrDefault("Namespace", command.namespace()), name);
    Map<String, DocumentNode> metadata =
        Map.of("labels", entries(lines, "Labels:"), "annotations", entries(lines, "Annotations:"));

    List<SignalValue> more =
        signals.states().entrySet().stream()
            .map(one -> new SignalValue(one.getKey(), one.getValue(), null, first))
            .toList();
    // Some descriptions have no conditions, and counts that do not show whether the pods are ready.
    boolean decides =
        (!conditions.isEmpty() && signals.value(Names.TERMINATING).isEmpty())
            || (signals.firstUnsettled().isEmpty()
                && !more.isEmpty()
                && signals.states().containsKey("replicas")
                    == signals.states().containsKey("readyReplicas"));
    new PastedObject(
            subject,
            metadata,
            Map.of(),
            Map.of("conditions", DocumentNode.array(first, conditions)),
            first)
        .addTo(
            builder, whole && decides ? PastedObject.Shown.SUMMARY : PastedObject.Shown.PART, more);
    return true;
  }

  /** The labels or the annotations. A long value is on the lines below its key. */
  private static DocumentNode entries(List<PasteLine> lines, String heading) {
    Map<String, DocumentNode> entries = new HashMap<>();
    int indent = -1;
    String open = null;
    for (PasteLine line : lines) {
      String text = StringUtils.normalizeSpace(line.text());
      if (indent >= 0 && line.indent() <= indent) {
        break;
      }
      indent = indent < 0 && text.startsWith(heading) ? line.indent() : indent;
      Matcher entry = ENTRY.matcher(text);
      if (open != null) {
        entries.put(open, DocumentNode.scalar(line.number(), text));
        open = null;
      } else if (indent >= 0 && entry.matches()) {
        entries.put(entry.group(1), DocumentNode.scalar(line.number(), entry.group(2)));
        open = text.endsWith(":") ? entry.group(1) : null;
      }
    }
    return DocumentNode.object(lines.get(0).number(), entries);
  }
}
