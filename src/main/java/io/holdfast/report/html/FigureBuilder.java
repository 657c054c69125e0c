package io.holdfast.report.html;

import io.holdfast.report.prose.TextEscaper;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Collects the shapes of one figure. */
final class FigureBuilder {
  /** The width of a character of a label, in pixels, or a little more. */
  private static final int CHARACTER = 7;

  private static final int LONGEST_NAME = 64;

  private final List<Page.Box> boxes = new ArrayList<>();
  private final List<Page.Label> labels = new ArrayList<>();

  /** The room that the longest of some names takes. */
  static int room(Stream<String> names) {
    return 12
        + CHARACTER
            * names.mapToInt(name -> TextEscaper.line(name, LONGEST_NAME).length()).max().orElse(0);
  }

  void box(int x, int y, int width, int height, String look, String tip) {
    boxes.add(new Page.Box(x, y, width, height, look, TextEscaper.line(tip)));
  }

  void label(int x, int y, String look, String text) {
    turned(x, y, 0, look, text);
  }

  void turned(int x, int y, int degrees, String look, String text) {
    labels.add(new Page.Label(x, y, degrees, look, TextEscaper.line(text, LONGEST_NAME)));
  }

  Page.Figure figure(String title, String caption, int width, int height) {
    return new Page.Figure(title, caption, width, height, boxes, labels);
  }
}
