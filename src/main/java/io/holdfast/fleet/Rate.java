package io.holdfast.fleet;

import io.holdfast.judge.Verdict;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The verdicts of one rule on one subject, counted over the runs of a group.
 *
 * @param subject {@link #ANY} for the rule's worst verdict in each run
 * @param millis the lengths of the violations, shortest first
 */
public record Rate(
    String group, String rule, String subject, Map<Verdict, Integer> counts, List<Long> millis) {
  public static final String ANY = "*";

  List<String> key() {
    return List.of(group, rule, subject);
  }

  public int count(Verdict verdict) {
    return counts.getOrDefault(verdict, 0);
  }

  /** The runs with a violation that no exception covers. */
  public int bad() {
    return count(Verdict.FAIL) + count(Verdict.WARN);
  }

  /** The runs that passed or had a violation, which leaves out unknown and skipped ones. */
  public int decided() {
    return bad() + count(Verdict.PASS) + count(Verdict.EXCEPTED);
  }

  public Optional<BigDecimal> passRate() {
    if (decided() == 0) {
      return Optional.empty();
    }
    BigDecimal passed = BigDecimal.valueOf(decided() - bad());
    return Optional.of(
        passed.divide(BigDecimal.valueOf(decided()), 4, RoundingMode.FLOOR).stripTrailingZeros());
  }

  /** The shortest length that this percentage of the violations do not exceed. */
  public Optional<Duration> percentile(int percent) {
    int rank = (int) ((millis.size() * (long) percent + 99) / 100);
    return millis.isEmpty()
        ? Optional.empty()
        : Optional.of(Duration.ofMillis(millis.get(rank - 1)));
  }

  public Optional<Duration> median() {
    return percentile(50).map(low -> low.plusMillis(millis.get(millis.size() / 2)).dividedBy(2));
  }
}
