package io.holdfast.report.html;

import io.holdfast.report.prose.TextEscaper;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Collects the shapes of one figure. */
final class FigureBuilder {
  /** The width of a character of a label, in pixels, or a little more. */
  private static final int CHARACTER = 7;

  private static final int MAX_NAME = 90;

  private final List<Page.Box> boxes = new ArrayList<>();
  private final List<Page.Label> labels = new ArrayList<>();

  /** The width in pixels of a column that fits the longest of the names. */
  static int labelWidth(Stream<String> names) {
    return 12
        + CHARACTER
            * names.mapToInt(name -> TextEscaper.line(name, MAX_NAME).length()).max().orElse(0);
  }

  void box(int x, int y, int width, int height, String cssClass, String tooltip) {
    boxes.add(new Page.Box(x, y, width, height, cssClass, TextEscaper.line(tooltip)));
  }

  void label(int x, int y, String cssClass, String text) {

    labels.add(new Page.Label(x, y, cssClass, TextEscaper.line(text, MAX_NAME)));
  }

  Page.Figure build(String title, String caption, int width, int height) {
    return new Page.Figure(title, caption, width, height, boxes, labels);
  }
}
