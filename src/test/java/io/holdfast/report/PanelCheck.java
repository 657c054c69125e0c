package io.holdfast.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.testing.Browser;
import io.holdfast.testing.Run;
import io.holdfast.timeline.Durations;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Clicks every finding of a check's page, and compares each panel with the check's JSON. */
final class PanelCheck {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static final String CLICK_ALL =
      """
      return JSON.stringify([...document.querySelectorAll("#findings summary a")].map((link) => {
        link.click();
        const panel = document.getElementById("details");
        if (!panel) throw new Error(`no panel for ${link.textContent}`);
        const mark = panel.querySelector(".mark");
        const fields = [...mark.querySelectorAll("dt")].map((dt) => [dt.textContent, dt.nextSibling.textContent]);
        return {
          ...Object.fromEntries(fields),
          listed: link.parentElement.textContent,
          subject: panel.querySelector("b").textContent,
          lane: panel.previousElementSibling.querySelector(".name").title,
          heading: mark.querySelector("h3").textContent,
          signals: [...panel.querySelectorAll(".signals > dl > dt")]
            .map((dt) => `${dt.textContent}=${dt.nextSibling.firstChild.firstChild?.textContent ?? dt.nextSibling.textContent}`),
        };
      }));
      """;

  private PanelCheck() {}

  /** Returns the number of findings on the page that is open. */
  static int compare(Browser browser, Run json) throws IOException {
    List<JsonNode> panels = JSON.readTree((String) browser.run(CLICK_ALL)).valueStream().toList();
    Set<JsonNode> explained = new HashSet<>();
    for (JsonNode result : json.all("results")) {
      for (JsonNode violation : result.get("violations")) {
        List<JsonNode> found =
            panels.stream().filter(panel -> shows(panel, result, violation)).toList();
        explained.addAll(found);
        // Violations that one exception covers on many subjects are summed up, and not listed.
        assertTrue(
            !found.isEmpty() || !violation.get("exceptions").isEmpty(),
            () -> "no panel shows " + result.get("rule") + " " + violation + " among " + panels);
      }
    }
    for (JsonNode panel : panels) {
      String subject = panel.get("subject").asText();
      assertTrue(explained.contains(panel), () -> "the JSON has no such violation: " + panel);
      assertEquals(subject, panel.get("lane").asText());
      assertEquals(
          panel.get("listed").asText(),
          panel
              .get("heading")
              .asText()
              .replaceFirst(" ", " " + Matcher.quoteReplacement(subject) + " "));
      String signals = panel.get("signals").toString();
      assertFalse(
          signals.contains("at least 0") || signals.contains("the capture to the capture"),
          signals);
      assertStatesAgree(panel);
    }
    return panels.size();
  }

  /** The lane must have each condition that the finding names, with that value. */
  private static void assertStatesAgree(JsonNode panel) {
    Matcher named =
        Pattern.compile(
                "^\\w+ ((?:Available|Degraded|Progressing|Failing)=\\w+) (?:and|for|at|until) ")
            .matcher(panel.get("heading").asText());
    if (named.find()
        && !panel.get("subject").asText().endsWith("/*")
        && !panel.path("note").asText().startsWith("origin's report")) {
      assertTrue(
          panel
              .get("signals")
              .valueStream()
              .anyMatch(signal -> signal.asText().startsWith(named.group(1) + " ")),
          panel::toString);
    }
  }

  private static boolean shows(JsonNode panel, JsonNode result, JsonNode violation) {
    String heading = panel.get("heading").asText();
    JsonNode source = violation.path("source");
    String at = source.path("path").asText() + (source.has("line") ? ":" + source.get("line") : "");
    return (!result.has("subject") || panel.get("subject").equals(result.get("subject")))
        && panel.path("breaks").asText().contains(result.get("rule").asText())
        && Stream.of(violation.get("state").asText().split(" and ", -1)).allMatch(heading::contains)
        && saysWhen(heading, violation)
        && words(panel.path("reason")).equals(words(violation.path("reason")))
        && words(panel.path("message")).equals(words(violation.path("message")))
        && (at.isEmpty() || panel.path("at").asText().lines().anyMatch(at::equals));
  }

  private static boolean saysWhen(String heading, JsonNode violation) {
    Duration length = Duration.ofMillis(Math.round(1000 * violation.path("seconds").asDouble()));
    boolean hasLength =
        violation.has("seconds") && !(length.isZero() && violation.get("openEnd").asBoolean());
    String time =
        violation.get(violation.has("seconds") ? "from" : "to").asText().substring(11, 19);
    return (heading.contains(time) || heading.contains("the capture"))
        && (hasLength
            ? heading.matches(".* " + Pattern.quote(Durations.format(length)) + ",? .*")
            : heading.contains("unknown time") || heading.contains("no record after"));
  }

  private static String words(JsonNode text) {
    return text.asText()
        .lines()
        .map(TextEscaper::line)
        .collect(Collectors.joining(" "))
        .replaceAll("\\s+", " ")
        .strip();
  }
}
