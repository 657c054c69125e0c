package io.holdfast.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A regular expression of a known cause. */
interface Search {
  Pattern GROUP_NAME = Pattern.compile("\\(\\?P?<(\\w++)>");

  /** Returns whether the text has a match, and puts the named groups of the first into the map. */
  boolean find(String text, Map<String, String> groups);

  /** For a user's expression. RE2 takes linear time whatever the expression is. */
  static Search linear(String regex) {
    var pattern = com.google.re2j.Pattern.compile(regex);
    return (text, groups) -> {
      var found = pattern.matcher(text);
      boolean matches = found.find();
      if (matches) {
        pattern
            .namedGroups()
            .forEach((name, index) -> groups.put(name, Objects.toString(found.group(index), "")));
      }
      return matches;
    };
  }

  /** For a built-in expression. Java's own engine is many times faster on ordinary ones. */
  static Search fast(String regex) {
    Pattern pattern = Pattern.compile(regex.replace("(?P<", "(?<"));
    List<String> names = GROUP_NAME.matcher(regex).results().map(group -> group.group(1)).toList();
    return (text, groups) -> {
      Matcher found = pattern.matcher(text);
      boolean matches = found.find();
      if (matches) {
        names.forEach(name -> groups.put(name, Objects.toString(found.group(name), "")));
      }
      return matches;
    };
  }
}
