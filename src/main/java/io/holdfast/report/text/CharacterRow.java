package io.holdfast.report.text;

import io.holdfast.report.chart.Lane;
import io.holdfast.report.prose.Terminal;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.Arrays;
import java.util.List;

/**
 * A stretch of time as a row of characters. Each shows the worst that touches it, so no blip is
 * lost.
 */
final class CharacterRow {
  /** Mildest first. */
  enum Glyph {
    NOTHING(' ', ' ', "", ""),
    NORMAL('-', '─', "2", "normal"),
    ASSUMED('.', '┄', "2", "inferred or assumed"),
    UNKNOWN('?', '░', "2", "unknown"),
    BAND('=', '═', "36", "window"),
    BUSY('>', '▒', "34", "progressing"),
    FAULT('D', '▞', "33", "degraded"),
    DOWN('X', '█', "31", "down"),
    VIOLATION('#', '█', "1;31", "");

    private final char ascii;
    private final char unicode;
    private final String colour;
    private final String meaning;

    Glyph(char ascii, char unicode, String colour, String meaning) {
      this.ascii = ascii;
      this.unicode = unicode;
      this.colour = colour;
      this.meaning = meaning;
    }

    private String times(int count, Terminal screen) {
      return screen.painted(
          colour, String.valueOf(screen.unicode() ? unicode : ascii).repeat(count));
    }
  }

  private final Span view;
  private final Glyph[] row;

  CharacterRow(Span view, int width) {
    this.view = view;
    this.row = new Glyph[width];
    Arrays.fill(row, Glyph.NOTHING);
  }

  CharacterRow paint(Span span, Glyph glyph) {
    Span seen = span.intersect(view);
    for (int i = cell(seen.from()); !seen.isEmpty() && i <= cell(seen.to() - 1); i++) {
      row[i] = glyph.compareTo(row[i]) > 0 ? glyph : row[i];
    }
    return this;
  }

  CharacterRow paint(Truth when, Glyph glyph) {
    when.spans(Truth.SURE, view).forEach(span -> paint(span, glyph));
    return this;
  }

  CharacterRow paint(Lane lane) {
    for (Lane.Track track : lane.bars()) {
      long reached = lane.alive().from();
      for (Lane.Piece piece : track.pieces()) {
        Span span = piece.segment().span();
        unknown(new Span(reached, span.from()));
        reached = span.to();
        if (piece.segment().basis() != Basis.HINTED) {
          paint(
              span,
              switch (piece.tone()) {
                case QUIET ->
                    piece.segment().basis() == Basis.OBSERVED ? Glyph.NORMAL : Glyph.ASSUMED;
                case BAND -> Glyph.BAND;
                case BUSY -> Glyph.BUSY;
                case FAULT -> Glyph.FAULT;
                case DOWN -> Glyph.DOWN;
              });
        }
      }
      unknown(new Span(reached, lane.alive().to()));
    }
    return this;
  }

  private void unknown(Span span) {
    if (!span.intersect(view).length().isZero()) {
      paint(span, Glyph.UNKNOWN);
    }
  }

  int cell(long tick) {
    return (int)
        Math.max(
            0,
            Math.min(
                row.length - 1,
                (double) (tick - view.from()) / (view.to() - view.from()) * row.length));
  }

  String text(Terminal screen) {
    StringBuilder text = new StringBuilder();
    for (int from = 0, to = 1; from < row.length; to++) {
      if (to == row.length || row[to] != row[from]) {
        text.append(row[from].times(to - from, screen));
        from = to;
      }
    }
    return text.toString();
  }

  /** What the characters mean, in lines that fit. */
  static String legend(Terminal screen) {
    StringBuilder legend = new StringBuilder();
    int used = 0;
    for (Glyph glyph :
        List.of(
            Glyph.DOWN,
            Glyph.FAULT,
            Glyph.BUSY,
            Glyph.BAND,
            Glyph.NORMAL,
            Glyph.ASSUMED,
            Glyph.UNKNOWN)) {
      int length = glyph.meaning.length() + 4;
      boolean wraps = used + length > screen.width();
      legend
          .append(wraps ? "\n" : used == 0 ? "" : "  ")
          .append(glyph.times(1, screen))
          .append(' ')
          .append(glyph.meaning);
      used = (wraps ? 0 : used) + length;
    }
    return legend.toString();
  }
}
