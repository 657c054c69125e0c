package io.holdfast.report.html;

import java.util.List;

/**
 * Everything that the HTML templates show. No text in it contains a control or direction character.
 *
 * @param above the sections before the figures and the incidents
 * @param model the chart as JSON for the script; empty if there is no chart
 */
public record Page(
    String status,
    String headline,
    List<Field> header,
    List<Figure> figures,
    List<Part> above,
    Incidents incidents,
    String model,
    List<Part> below) {
  /** A labelled text, which may have several lines. The label may be empty. */
  public record Field(String label, String text) {}

  /** A section. A table's first row holds its headings. */
  public record Part(
      String title, List<Field> fields, List<List<String>> table, boolean collapsed) {}

  public record Incidents(String title, List<Item> items) {}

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

  public record Box(int x, int y, int width, int height, String cssClass, String tooltip) {}

  public record Label(int x, int y, int degrees, String cssClass, String text) {}
}
