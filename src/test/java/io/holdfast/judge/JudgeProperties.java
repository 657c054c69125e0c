package io.holdfast.judge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.rules.forms.Never;
import io.holdfast.timeline.Span;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

class JudgeProperties {
  /** A property over cases that all pass, or all fail, would show nothing. */
  private static void requireVariety(Verdict seen, Verdict... expected) {
    Statistics.collect(seen);
    Statistics.coverage(
        coverage ->
            Stream.of(expected)
                .forEach(verdict -> coverage.check(verdict).count(count -> count >= 20)));
  }

  @Property(tries = 5000, seed = "1")
  void agreesWithTheNaiveJudge(@ForAll Random random) {
    RandomCase world =
        Stream.generate(() -> RandomCase.random(random))
            .filter(w -> w.isKnownThroughout() || new NaiveJudge(w).knowsUnknownTime())
            .findFirst()
            .orElseThrow();
    Result result = world.judged();
    NaiveJudge naive = new NaiveJudge(world);
    assertEquals(naive.verdict(), result.verdict(), world::toString);
    if (world.rule().form() instanceof Never never) {
      assertEquals(
          naive.spans(never),
          result.violations().stream()
              .map(Violation::span)
              .sorted(Comparator.comparingLong(Span::from))
              .toList());
    }
    requireVariety(
        result.verdict(),
        Verdict.FAIL,
        Verdict.EXCEPTED,
        Verdict.UNKNOWN,
        Verdict.PASS,
        Verdict.SKIPPED);
  }

  @Property(tries = 5000, seed = "2")
  void agreesWithTheNaiveJudgeOnUnknownTime(@ForAll Random random) {
    RandomCase world =
        Stream.generate(() -> RandomCase.random(random))
            .filter(w -> new NaiveJudge(w).knowsUnknownTime())
            .findFirst()
            .orElseThrow()
            .withGaps(random);
    assertEquals(new NaiveJudge(world).verdict(), world.judged().verdict(), world::toString);
    requireVariety(
        world.judged().verdict(), Verdict.FAIL, Verdict.UNKNOWN, Verdict.PASS, Verdict.SKIPPED);
  }

  @Property(tries = 1000, seed = "4")
  void anExceptedSubjectIsNotCounted(@ForAll Random random) {
    RandomCase world = RandomCase.random(random).withExceptedMember(random);
    Verdict verdict = world.judged().verdict();
    assertEquals(new NaiveJudge(world).verdictWithExceptedMember(), verdict, world::toString);
    requireVariety(verdict, Verdict.FAIL, Verdict.EXCEPTED, Verdict.PASS);
  }

  @Property(tries = 10000, seed = "3")
  void unknownTimeNeverTurnsAFailureIntoAPassNorAPassIntoAFailure(@ForAll Random random) {
    RandomCase world = RandomCase.random(random);
    Verdict whole = world.judged().verdict();
    Verdict partial = world.withGaps(random).judged().verdict();
    if (whole == Verdict.FAIL) {
      assertTrue(partial != Verdict.PASS && partial != Verdict.SKIPPED, world::toString);
    } else if (whole == Verdict.PASS || whole == Verdict.SKIPPED) {
      assertNotEquals(Verdict.FAIL, partial, world::toString);
    }
    requireVariety(whole == Verdict.FAIL ? partial : Verdict.PASS, Verdict.FAIL, Verdict.UNKNOWN);
  }
}
