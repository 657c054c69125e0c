package io.holdfast.read.core;

import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Unused.Reason;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The parts of one file that were not used. Similar parts are counted under the first of them. */
public final class UnusedParts {
  private static final int MAX_KINDS = 1000;

  private final Map<String, Unused> parts = new LinkedHashMap<>();

  public void add(Unused part) {
    String key =
        part.reason().name()
            + (part.isSetAside() && parts.size() < MAX_KINDS ? " " + part.detail() : "");
    parts.merge(key, part, UnusedParts::sum);
  }

  private static Unused sum(Unused first, Unused next) {
    return new Unused(first.reason(), first.detail(), first.count() + next.count(), first.source());
  }

  /** Adds the parts of a block of pasted text, in which damage counts only as unread text. */
  void adopt(UnusedParts block) {
    for (Unused part : block.parts.values()) {
      String detail = "1 record was not understood: " + part.detail();
      boolean damaged = part.reason() == Reason.DAMAGED;
      add(damaged ? new Unused(Reason.UNREAD, detail, part.count(), part.source()) : part);
    }
  }

  public boolean has(Reason reason) {
    return parts.values().stream().anyMatch(part -> part.reason() == reason);
  }

  public boolean isAllSetAside() {
    return parts.values().stream().allMatch(Unused::isSetAside);
  }

  public List<Unused> list() {
    return List.copyOf(parts.values());
  }
}
