package io.holdfast.cli;

import io.holdfast.rules.Glob;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Ticks;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the values of options. An invalid value throws {@link BadInputException}. */
final class OptionValues {
  private OptionValues() {}

  /** Returns the choice with a name. {@code error} starts the message if there is none. */
  static <T> T choose(String name, List<T> choices, Function<T, String> nameOf, String error) {
    List<String> names = choices.stream().map(nameOf).toList();
    if (!names.contains(name)) {
      throw new BadInputException(error + " '" + name + "'" + Spelling.hint(name, names));
    }
    return choices.get(names.indexOf(name));
  }

  /** Each value may itself be a list with commas. */
  static List<Glob> globs(List<String> values) {
    return values.stream()
        .flatMap(value -> Stream.of(value.split(",", -1)))
        .map(String::strip)
        .map(Glob::of)
        .toList();
  }

  /** RFC 3339, or the same with no zone or no time of day, in UTC. */
  static @Nullable Instant time(String option, @Nullable String text) {
    if (text == null) {
      return null;
    }
    String iso = text.strip().replace(' ', 'T') + (text.contains(":") ? "" : "T00:00");
    try {
      Instant time =
          OffsetDateTime.parse(iso.matches(".*T.*[Zz+-].*") ? iso : iso + "Z").toInstant();
      if (Ticks.fits(time)) {
        return time;
      }
      throw new DateTimeException("out of range");
    } catch (DateTimeException e) {
      throw new BadInputException(
          option + ": '" + text + "' is not a time such as 2026-03-01T10:00:00Z");
    }
  }
}
