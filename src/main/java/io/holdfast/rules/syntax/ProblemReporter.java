package io.holdfast.rules.syntax;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.holdfast.evidence.Warning;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.FileLocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reports mistakes at one location: a line of a rule file, or a command-line option. */
public record ProblemReporter(FileLocation source, Problems problems) {
  private static final int LONGEST_SHOWN = 60;

  /** The problems found so far. Only the linter prints {@code lintWarnings}. */
  public record Problems(List<Warning> errors, List<Warning> warnings, List<Warning> lintWarnings) {
    public static final Comparator<Warning> BY_LOCATION =
        Comparator.comparing(
            Warning::source,
            Comparator.comparing(FileLocation::path).thenComparingInt(FileLocation::line));

    public Problems() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    public ProblemReporter at(FileLocation source) {
      return new ProblemReporter(source, this);
    }

    /** Throws all the errors at once, in the order of their locations. */
    public void requireNone() {
      if (!errors.isEmpty()) {

        throw new BadInputException(
            errors.stream().distinct().sorted(BY_LOCATION).map(Warning::toString).toList());
      }
    }
  }

  ProblemReporter line(int line) {
    return new ProblemReporter(new FileLocation(source.path(), line), problems);
  }

  public void error(String message) {
    problems.errors().add(new Warning(Warning.Code.RULES, message, source));
  }

  void warn(Warning.Code code, String message) {
    problems.warnings().add(new Warning(code, message, source));
  }

  public void lintWarning(Warning.Code code, String message) {
    problems.lintWarnings().add(new Warning(code, message, source));
  }

  /** Runs a parser, and reports its {@link IllegalArgumentException} here. */
  public <T> Optional<T> attempt(Supplier<T> parser) {
    try {
      return Optional.of(parser.get());
    } catch (IllegalArgumentException e) {
      error(Objects.toString(e.getMessage()));
      return Optional.empty();
    }
  }

  public @Nullable Pattern regex(String text) {
    Optional<String> excess = RegexSize.excess(text);
    if (excess.isPresent()) {
      String shown =
          text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
      error("the regular expression '" + shown + "' is too large: " + excess.get());
      return null;
    }
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      error("'" + text + "' is not an RE2 regular expression: " + e.getDescription());
      return null;
    }
  }
}
