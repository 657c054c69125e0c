package io.holdfast.rules;

import com.google.re2j.Pattern;
import io.holdfast.recording.ExtraSubjects;
import io.holdfast.timeline.Subject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A name in which {@code *} stands for any text and {@code ?} for one character. */
public record Glob(String text, @Nullable Pattern pattern) {
  public static Glob of(String text) {
    boolean wild = text.contains("*") || text.contains("?");
    // RE2/J would follow a run of stars by recursion.
    String quoted = Pattern.quote(text.replaceAll("\\*++", "*"));
    return new Glob(
        text, wild ? Pattern.compile(quoted.replace("\\*", ".*").replace("\\?", ".")) : null);
  }

  public boolean matches(String name) {
    return pattern == null ? text.equals(name) : pattern.matches(name);
  }

  /** A subject matches by its short name or by its whole id. */
  public boolean matches(Subject subject) {
    return matches(subject.name())
        || (subject.name().indexOf(':') > 0 && matches(ExtraSubjects.baseName(subject)))
        || ((pattern != null || text.endsWith(subject.name())) && matches(subject.id()));
  }

  public static boolean anyMatches(List<Glob> globs, String name) {
    for (Glob glob : globs) {
      if (glob.matches(name)) {
        return true;
      }
    }
    return false;
  }

  public static boolean anyMatches(List<Glob> globs, Subject subject) {
    for (Glob glob : globs) {
      if (glob.matches(subject)) {
        return true;
      }
    }
    return false;
  }
}
