package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Unused;
import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads an object of any kind: its conditions, whether its status is stale, and the fields that are
 * signals. Operators write conditions in many ways, so none of them counts as damage.
 */
final class GeneralReader implements KindReader {
  private static final List<String> OTHER_TIMES =
      List.of("lastUpdateTime", "lastHeartbeatTime", "lastProbeTime", "lastUpdated");

  @Override
  public List<Observation> read(
      Kind kind, DocumentNode object, EvidenceBuilder builder, boolean listed) {
    SnapshotBuilder snapshot = new SnapshotBuilder(object, builder);
    DocumentNode status = object.get("status");
    StatusParts parts = new StatusParts(status, HealthKnowledge.builtIn());
    Map<String, SignalValue> byType = new LinkedHashMap<>();
    for (DocumentNode condition : parts.conditions()) {
      // Some kinds keep their earlier conditions in the list too.
      condition(condition, snapshot)
          .ifPresent(value -> byType.merge(value.signal(), value, GeneralReader::later));
    }
    byType.values().forEach(snapshot::add);
    parts.fault().ifPresent(snapshot::add);
    stale(object, parts.conditions())
        .ifPresent(stale -> snapshot.value(Names.STALE, stale, status.line()));
    DocumentNode deletion = object.get("metadata", "deletionTimestamp");
    if (!deletion.text().isEmpty()) {
      snapshot.value(Names.TERMINATING, Names.TRUE, deletion.line());
      snapshot.detail(DetailKeys.TERMINATING, deletion.text());
    }
    OTHER_TIMES.forEach(key -> snapshot.pastTimeIfValid(status.get(key)));
    snapshot.markIfOpenShift();
    return snapshot.build(kind);
  }

  @Override
  public boolean isDeletedIfUnlisted() {
    return true;
  }

  private static Optional<SignalValue> condition(DocumentNode condition, SnapshotBuilder snapshot) {
    String given = condition.text("type");
    // A name that begins with a small letter is a field's.
    String type = Names.isField(given) ? StringUtils.capitalize(given) : given;
    if (type.isEmpty()) {
      snapshot.builder.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          condition.line(),
          "a condition lacks its type, and was not judged");
      return Optional.empty();
    }
    String written = condition.text("status");
    String status = ConditionText.status(written);
    // Another word in place of True or False, such as Degraded, is the best reason that there is.
    String reason = status == null && !written.isEmpty() ? written : condition.text("reason");
    OTHER_TIMES.forEach(key -> snapshot.pastTimeIfValid(condition.get(key)));
    State state =
        new State(Objects.toString(status, Names.UNKNOWN), reason, condition.text("message"));
    return Optional.of(
        new SignalValue(
            type,
            state,
            snapshot.pastTimeIfValid(condition.get("lastTransitionTime")),
            condition.line()));
  }

  private static SignalValue later(SignalValue first, SignalValue second) {
    return first.since() != null && second.since() != null && first.since().isAfter(second.since())
        ? first
        : second;
  }

  /** Empty if the object does not say which generation its status is of. */
  private static Optional<String> stale(DocumentNode object, List<DocumentNode> conditions) {
    OptionalLong observed =
        number(object.get("status", "observedGeneration")).filter(one -> one > 0).findFirst();
    if (observed.isEmpty()) {
      observed =
          conditions.stream()
              .flatMapToLong(one -> number(one.get("observedGeneration")))
              .filter(one -> one > 0)
              .max();
    }
    OptionalLong current = number(object.get("metadata", "generation")).findFirst();
    return observed.isEmpty() || current.isEmpty()
        ? Optional.empty()
        : Optional.of(observed.getAsLong() < current.getAsLong() ? Names.TRUE : Names.FALSE);
  }

  /** Empty for other text, such as the hash that some operators write as a generation. */
  private static LongStream number(DocumentNode scalar) {
    return scalar.text().matches("\\d{1,9}")
        ? LongStream.of(Long.parseLong(scalar.text()))
        : LongStream.empty();
  }
}
