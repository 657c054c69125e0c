package io.holdfast.read.core;

import io.holdfast.evidence.Unused;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The parts of one file that were not used. Like parts are counted under the first of them. */
public final class UnusedParts {
  private static final int MOST_KINDS = 1000;

  private final Map<String, Unused> parts = new LinkedHashMap<>();

  public void add(Unused part) {
    String key =
        part.reason().name()
            + (part.isSetAside() && parts.size() < MOST_KINDS ? " " + part.detail() : "");
    Unused first = parts.get(key);
    parts.put(
        key,
        first == null
            ? part
            : new Unused(
                first.reason(), first.detail(), first.count() + part.count(), first.source()));
  }

  /** Takes over those of a block of pasted text, which is never damaged. */
  void adopt(UnusedParts block) {
    for (Unused part : block.parts.values()) {
      add(
          part.reason() == Unused.Reason.DAMAGED
              ? new Unused(
                  Unused.Reason.UNREAD,
                  "1 record was not understood: " + part.detail(),
                  part.count(),
                  part.source())
              : part);
    }
  }

  public boolean has(Unused.Reason reason) {
    return parts.values().stream().anyMatch(part -> part.reason() == reason);
  }

  public boolean isAllSetAside() {
    return parts.values().stream().allMatch(Unused::isSetAside);
  }

  public List<Unused> list() {
    return List.copyOf(parts.values());
  }
}
