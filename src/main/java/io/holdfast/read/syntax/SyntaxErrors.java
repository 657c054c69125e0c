package io.holdfast.read.syntax;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.util.Objects;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Puts a parser's failure into one line for the user. */
public final class SyntaxErrors {
  private SyntaxErrors() {}

  public static int line(JsonProcessingException failure) {
    if (failure.getCause() instanceof MarkedYAMLException yaml && yaml.getProblemMark() != null) {
      return yaml.getProblemMark().getLine() + 1;
    }
    return failure.getLocation() == null ? 0 : Math.max(0, failure.getLocation().getLineNr());
  }

  public static String cause(JsonProcessingException failure) {
    if (failure.getCause() instanceof MarkedYAMLException yaml) {
      return "not valid YAML: " + yaml.getProblem();
    }
    String message =
        Objects.toString(failure.getOriginalMessage(), "").lines().findFirst().orElse("");
    if (isCut(failure)) {
      return "the JSON is cut short";
    }
    if (failure instanceof StreamConstraintsException) {
      return "over a limit: " + message.replaceFirst(", from `.*`", "");
    }
    return "cannot be parsed: " + message.replaceFirst(" \\((for |start marker).*", "");
  }

  /** Whether JSON ended in the middle of a value. */
  static boolean isCut(JsonProcessingException failure) {
    return failure instanceof JsonEOFException
        || Objects.toString(failure.getOriginalMessage(), "").startsWith("Unexpected end-of-input");
  }
}
