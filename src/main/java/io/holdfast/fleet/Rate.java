package io.holdfast.fleet;

import io.holdfast.judge.Verdict;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How one rule fared over many runs.
 *
 * @param subject {@link #ANY} for the rule's worst verdict in each run
 * @param millis the lengths of the violations, shortest first
 */
public record Rate(
    String group, String rule, String subject, Map<Verdict, Integer> counts, List<Long> millis) {
  public static final String ANY = "*";

  public int count(Verdict verdict) {
    return counts.getOrDefault(verdict, 0);
  }

  /** The runs with a violation that no exception covers. */
  public int bad() {
    return count(Verdict.FAIL) + count(Verdict.WARN);
  }

  /** Unknown and skipped runs are counted apart. */
  public int decided() {
    return bad() + count(Verdict.PASS) + count(Verdict.EXCEPTED);
  }

  public Optional<BigDecimal> passRate() {
    return decided() == 0
        ? Optional.empty()
        : Optional.of(
            BigDecimal.valueOf(decided() - bad())
                .divide(BigDecimal.valueOf(decided()), 4, RoundingMode.FLOOR)
                .stripTrailingZeros());
  }

  /** The shortest length that this percentage of the violations do not exceed. */
  public Optional<Duration> percentile(int percent) {
    return millis.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Duration.ofMillis(millis.get((int) ((millis.size() * (long) percent + 99) / 100) - 1)));
  }

  public Optional<Duration> median() {
    return percentile(50).map(low -> low.plusMillis(millis.get(millis.size() / 2)).dividedBy(2));
  }
}
