package io.holdfast.read.paste;

import io.holdfast.read.core.PasteOptions;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Finds the kind and the name of a part of an object that states neither. */
final class FragmentKinds {
  static final String UNKNOWN_KIND =
      "a status was not judged, since nothing says what it is of; say so, as in --as"
          + " clusteroperator/dns";

  private FragmentKinds() {}

  static Optional<Kind> ofKey(String key) {
    return Kind.all().stream().filter(kind -> kind.info().uniqueKeys().contains(key)).findFirst();
  }

  /**
   * The kind that has one of the conditions alone, or else the kind that is known to have all of
   * them.
   */
  static Optional<Kind> ofConditions(List<DocumentNode> conditions) {
    if (conditions.isEmpty()) {
      return Optional.empty();
    }
    List<String> types = conditions.stream().map(one -> one.text("type")).toList();
    return TableLayouts.BUILT_IN
        .kindMatching(
            TableLayouts.PrintedKind::conditions,
            conditions.stream().map(one -> one.text("type") + " " + one.text("reason")).toList())
        .or(
            () ->
                Kind.all().stream()
                    .filter(kind -> kind.info().conditions().containsAll(types))
                    .findFirst());
  }

  /** Takes the name from the command or {@code --as}, or else makes one up. */
  static Subject subject(Kind kind, OcCommand command, PasteOptions hints, IntSupplier unnamed) {
    return Stream.concat(command.subject().stream(), Stream.ofNullable(hints.subject()))
        .filter(given -> given.is(kind))
        .findFirst()
        .orElseGet(() -> Subject.of(kind, ResourceNames.unnamed(unnamed.getAsInt())));
  }
}
