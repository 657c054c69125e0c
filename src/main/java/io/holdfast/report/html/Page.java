package io.holdfast.report.html;

import java.util.List;

/**
 * Everything that the HTML templates show. No text in it contains a control or direction character.
 *
 * @param notices the input that is damaged or was not understood
 * @param answer the cause and the next step; empty if there is none
 */
public record Page(
    String status,
    String headline,
    Notices notices,
    List<Field> answer,
    List<Field> header,
    List<Block> blocks) {
  /** A labelled text, which may have several lines. The label may be empty. */
  public record Field(String label, String text) {
    /** A cluster's text is never a link. A runbook's address comes from the known causes. */
    public boolean isLink() {
      return label.equalsIgnoreCase("runbook") && text.matches("https://\\S++");
    }

    public boolean isCommand() {
      return label.equalsIgnoreCase("look");
    }
  }

  public record Notices(String title, List<String> lines) {}

  /** A section of the page. */
  public sealed interface Block {
    String title();

    /** Whether the top of the page links to it. */
    default boolean isLandmark() {
      return this instanceof Part part ? !part.table().isEmpty() : !(this instanceof Chain);
    }
  }

  /** Fields or a table. A table's first row holds its headings. */
  public record Part(String title, List<Field> fields, List<List<String>> table, boolean collapsed)
      implements Block {}

  public record Findings(String title, List<Finding> items) implements Block {}

  /** An incident. {@code view} is the URL fragment that shows it in the timeline, or is empty. */
  public record Finding(
      String verdict,
      String subject,
      String summary,
      String view,
      List<Field> fields,
      boolean open) {}

  /** One cause: the steps from what suffers down to its root, and what is known of it. */
  public record Chain(String title, List<Step> steps, List<Field> fields) implements Block {}

  /** {@code more} counts the objects that are left out. */
  public record Step(List<ChainItem> items, int more) {}

  /** {@code view} is the URL fragment that shows it in the timeline, or is empty. */
  public record ChainItem(String name, String state, String view, String cssClass) {}

  /** The chart that the script draws. {@code model} is its JSON. */
  public record Timeline(String title, String model) implements Block {}

  /** A drawing that needs no script. */
  public record Figure(
      String title, String caption, int width, int height, List<Box> boxes, List<Label> labels)
      implements Block {}

  public record Box(int x, int y, int width, int height, String cssClass, String tooltip) {}

  public record Label(int x, int y, String cssClass, String text) {}

  /** Some of a fleet's runs. */
  public record Runs(String title, List<RunGroup> groups) implements Block {}

  /** The runs in {@code more} are folded. */
  public record RunGroup(
      String count,
      String title,
      List<Field> fields,
      List<Run> runs,
      List<Run> more,
      boolean open) {}

  /** {@code number} counts from 1, in the order of the page. {@code link} may be empty. */
  public record Run(
      int number,
      String verdict,
      String name,
      String link,
      List<Field> fields,
      List<Finding> findings) {}

  /** The heat map. A cell names its description by its index in {@code descriptions}. */
  public record Grids(String title, List<Grid> grids, List<String> descriptions) implements Block {}

  /** The heat map of a range of runs. */
  public record Grid(String caption, List<Column> columns, List<GridRow> rows) {}

  public record Column(int run, String name, String cssClass) {}

  public record GridRow(String subject, String name, List<GridCell> cells) {}

  public record GridCell(String cssClass, int description) {}

  public boolean has(Class<? extends Block> type) {
    return blocks.stream().anyMatch(type::isInstance);
  }
}
