package io.holdfast.timeline;

import java.util.List;

/** Invalid input or usage, which stops the command. Each problem is one line of the message. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<String> problems;

  public BadInputException(String problem) {
    this(List.of(problem));
  }

  public BadInputException(List<String> problems) {
    super(String.join("\n", problems));
    this.problems = List.copyOf(problems);
  }

  public List<String> problems() {
    return problems;
  }
}
