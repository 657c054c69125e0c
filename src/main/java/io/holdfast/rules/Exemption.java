package io.holdfast.rules;

import com.google.re2j.Pattern;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exception to some rules. A null component, or an empty list of subjects, sets no condition.
 *
 * @param reason must match the whole reason
 * @param message must be found in the message
 * @param measure if present, {@code shorterThan} limits its total time and not the episode's
 * @param expires the last day on which it applies
 */
public record Exemption(
    String id,
    List<Glob> rules,
    List<Glob> subjects,
    @Nullable Pattern reason,
    @Nullable Pattern message,
    @Nullable Expr during,
    @Nullable Duration shorterThan,
    @Nullable Expr measure,
    @Nullable LocalDate expires,
    @Nullable String ticket,
    String why,
    FileLocation source) {

  public boolean appliesTo(Rule rule, Subject subject) {
    return rule.exceptable()
        && Glob.anyMatches(rules, rule.id())
        && (subject.isAll() || isFor(subject));
  }

  public boolean isFor(Subject subject) {
    return subjects.isEmpty() || Glob.anyMatches(subjects, subject);
  }
}
