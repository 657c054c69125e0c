package io.holdfast.report.html;

import java.util.List;

/**
 * All that the HTML templates show. No text in it holds a control or direction character.
 *
 * @param above what comes before the figures and the findings
 * @param model the chart as JSON for the script; empty if there is no chart
 */
public record Page(
    String word,
    String headline,
    List<Field> head,
    List<Figure> figures,
    List<Part> above,
    String findingsTitle,
    List<Item> findings,
    String model,
    List<Part> below) {
  /** A labelled text, which may have several lines. The label may be empty. */
  public record Field(String label, String text) {}

  /** A section. A table's first row has its headings. */
  public record Part(String title, List<Field> fields, List<List<String>> table, boolean closed) {}

  /** An incident. {@code view} is the URL fragment that zooms to it. */
  public record Item(
      String verdict,
      String subject,
      String summary,
      String view,
      List<Field> fields,
      boolean open) {}

  /** A drawing that needs no script. */
  public record Figure(
      String title, String caption, int width, int height, List<Box> boxes, List<Label> labels) {}

  /** A rectangle of a figure, with its CSS class and its tooltip. */
  public record Box(int x, int y, int width, int height, String look, String tip) {}

  /** A text of a figure, turned by some degrees. */
  public record Label(int x, int y, int turn, String look, String text) {}
}
