package io.holdfast.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.holdfast.cli.Console;
import io.holdfast.cli.Main;
import io.holdfast.report.prose.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of the command line, as a user sees it. */
public record Run(int exit, String out, String err) {
  /** An address that is refused before any request, so that no test reaches the real storage. */
  public static final Map<String, String> OFFLINE = Map.of("STORAGE_EMULATOR_HOST", "no address");

  private static final ObjectMapper JSON = new ObjectMapper();

  public static Run of(Object... args) {
    return withInput(new byte[0], args);
  }

  public static Run withInput(byte[] input, Object... args) {
    return in(OFFLINE, input, args);
  }

  public static Run in(Map<String, String> environment, byte[] input, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    Console console =
        new Console(
            new ByteArrayInputStream(input),
            out,
            new PrintWriter(err),
            Terminal.PLAIN,
            false,
            environment);
    int exit = Main.run(console, flat(args).toArray(String[]::new));
    assertNotEquals(4, exit, err.toString());
    return new Run(exit, out.toString(UTF_8), err.toString());
  }

  /** Runs {@code check --format json}. */
  public static Run check(Object... args) {
    return of("check", "--format", "json", List.of(args));
  }

  private static Stream<String> flat(Object... args) {
    return Stream.of(args)
        .flatMap(
            arg -> arg instanceof List<?> many ? flat(many.toArray()) : Stream.of(arg.toString()));
  }

  public JsonNode json() {
    assertFalse(out.isEmpty(), err);
    try {
      return JSON.readTree(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<JsonNode> all(String field) {
    return json().get(field).valueStream().toList();
  }

  public String fact(String key) {
    return json().get("facts").path(key).asText("");
  }

  /** The result of a rule for the subject with this name, of any kind. */
  public JsonNode result(String rule, String name) {
    return all("results").stream()
        .filter(
            result ->
                result.get("rule").asText().equals(rule)
                    && result.path("subject").asText().endsWith("/" + name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no result of " + rule + " for " + name));
  }

  public String verdict(String rule, String name) {
    return result(rule, name).get("verdict").asText();
  }

  public JsonNode violation(String rule, String name) {
    return result(rule, name).get("violations").required(0);
  }

  /** The ids of the subjects with this verdict, sorted, on one line. */
  public String subjects(String verdict) {
    return all("results").stream()
        .filter(result -> result.get("verdict").asText().equals(verdict))
        .map(result -> result.path("subject").asText())
        .distinct()
        .sorted()
        .collect(Collectors.joining(" "));
  }

  /** Each result as its rule, subject, verdict, and the times of its violations. */
  public List<String> resultSummaries() {
    return all("results").stream()
        .map(
            r ->
                r.get("rule")
                    + " "
                    + r.get("subject")
                    + " "
                    + r.get("verdict")
                    + r.findValuesAsText("from")
                    + r.findValuesAsText("to"))
        .toList();
  }

  public List<String> warningCodes() {
    return json().get("warnings").findValuesAsText("code");
  }

  /** Runs {@code timeline --format json}. */
  public static Run timeline(Object... args) {
    return of("timeline", "--format", "json", List.of(args));
  }

  /** Runs {@code explain --format json}. */
  public static Run explain(Object... args) {
    return of("explain", "--format", "json", List.of(args));
  }

  /** A timeline's changes of one signal, without the zero-length ones that are only inferred. */
  public List<JsonNode> changes(String name, String signal) {
    return all("changes").stream()
        .filter(
            c ->
                c.get("subject").asText().endsWith("/" + name)
                    && c.get("signal").asText().equals(signal))
        .filter(
            c -> c.get("basis").asText().equals("observed") || !c.get("at").equals(c.get("until")))
        .toList();
  }

  /** The spans of a state such as {@code Degraded=True}, as {@code 10:00:00-10:05:00}. */
  public String spans(String name, String state) {
    String[] parts = state.split("=", 2);
    return changes(name, parts[0]).stream()
        .filter(c -> c.get("value").asText().equals(parts[1]))
        .map(
            c ->
                c.get("at").asText().substring(11, 19)
                    + "-"
                    + c.get("until").asText().substring(11, 19))
        .collect(Collectors.joining(" "));
  }

  /** Runs {@code replay --format json}. */
  public static Run replay(Object... args) {
    return of("replay", "--format", "json", List.of(args));
  }

  /** A replay's first scenario. */
  public JsonNode scenario() {
    return json().get("scenarios").required(0);
  }

  /** The check report of the recording after the first scenario. */
  public Run after() {
    return new Run(exit, scenario().get("after").toString(), err);
  }

  /**
   * The first scenario's episodes of a signal. Each is its answer, the seconds removed, and
   * "marginal" or "estimate" if its note contains that word.
   */
  public String episodes(String signal) {
    return scenario()
        .get("episodes")
        .valueStream()
        .filter(episode -> episode.get("signal").asText().equals(signal))
        .map(
            episode ->
                episode.get("answer").asText()
                    + " "
                    + episode.get("secondsGone")
                    + episode
                        .path("note")
                        .asText()
                        .replaceFirst("(?s)^(?:.*(marginal|estimate))?.*", " $1")
                        .stripTrailing())
        .collect(Collectors.joining(", "));
  }
}
