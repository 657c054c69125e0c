package io.holdfast.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.SignalDefinition;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SignalDefinitionTest {
  @Test
  void everySignalNamesKnownKindsAndListsValuesOnlyIfItIsAnEnumeration() {
    for (String name : SignalDefinition.signalNames()) {
      SignalDefinition signal = SignalDefinition.of(name);

      assertTrue(Kind.names(row -> true).containsAll(signal.kinds()), name);
      assertEquals(
          signal.type() == SignalDefinition.Type.ENUMERATION, !signal.values().isEmpty(), name);
      assertFalse(signal.meaning().isBlank() || signal.evidence().isBlank(), name);
      assertFalse(Names.isCondition(name), name);
      assertEquals(signal.derived(), Names.isDerived(name), name);
    }
  }

  @Test
  void theReadersPhasesAreThoseOfTheTable() {
    assertEquals(
        Stream.concat(Names.PHASES.stream(), Stream.of(Names.ABSENT)).toList(),
        SignalDefinition.of(Names.PHASE).values());
  }
}
