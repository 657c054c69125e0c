package io.holdfast.timeline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row of {@code invariants/knowledge/kinds.yaml}, which explains each field. */
public record KindInfo(
    String name,
    String group,
    List<String> shortNames,
    List<String> formerNames,
    List<String> uniqueKeys,
    List<String> conditions,
    boolean namespaced,
    @Nullable String onlyName,
    @Nullable String label,
    boolean ownReader,
    boolean monitored,
    boolean olm,
    boolean phaseOnly,
    boolean secret,
    @Nullable String foundIn,
    Map<String, String> signals,
    Map<String, String> health) {
  public KindInfo {
    group = group == null ? "" : group;
    shortNames = BuiltInData.orEmpty(shortNames);
    formerNames = BuiltInData.orEmpty(formerNames);
    uniqueKeys = BuiltInData.orEmpty(uniqueKeys);
    conditions = BuiltInData.orEmpty(conditions);
    signals = signals == null ? Map.of() : signals;
    health = health == null ? Map.of() : health;
  }

  /** The file, whose first row has the signals that many kinds share. */
  private static final class Loaded {
    static final List<KindInfo> ROWS = List.of(BuiltInData.read("kinds.yaml", KindInfo[].class));
  }

  static List<KindInfo> rows() {
    return Loaded.ROWS.subList(1, Loaded.ROWS.size());
  }

  /** Stands in for the row of a kind that has none. */
  static KindInfo unlisted(String name, String group) {
    return new KindInfo(
        name, group, List.of(), List.of(), List.of(), List.of(), true, null, null, false, false,
        false, false, false, null, Map.of(), Map.of());
  }

  /** Whether the set {@code default} has no rules of its own for the kind. */
  public boolean isOther() {
    return !ownReader && !olm;
  }

  /** Whether it is no kind of the API, but is made from alerts, events or a monitor's records. */
  public boolean extra() {
    return foundIn != null;
  }

  /** The fields that are signals: each signal's name, and the path of its field. */
  public Map<String, String> allSignals() {
    Map<String, String> all =
        new LinkedHashMap<>(ownReader || extra() ? Map.of() : Loaded.ROWS.get(0).signals);
    all.putAll(signals);
    return all;
  }

  /** No other API group has a kind that is named like one of OpenShift's own. */
  boolean acceptsGroup(String given) {
    return given.isEmpty() || given.equals(group) || (ownReader && !group.isEmpty());
  }
}
