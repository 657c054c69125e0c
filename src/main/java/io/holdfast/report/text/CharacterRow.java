package io.holdfast.report.text;

import io.holdfast.report.chart.Lane;
import io.holdfast.report.prose.Terminal;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A span of time as a row of characters. Each shows its worst state, so no blip is lost. */
final class CharacterRow {
  /** In order of precedence: a later glyph overwrites an earlier one. */
  enum Glyph {
    NOTHING(' ', ' ', "", ""),
    ABSENT('_', '_', "2", "absent"),
    NORMAL('-', '─', "2", "normal"),
    ASSUMED('.', '┄', "2", "inferred or assumed"),
    UNKNOWN('?', '░', "2", "unknown"),
    BAND('=', '═', "36", "window"),
    PAUSED('P', 'P', "35", "paused"),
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

    private String repeat(int count, Terminal terminal) {
      char glyph = terminal.unicode() ? unicode : ascii;
      return terminal.styled(colour, String.valueOf(glyph).repeat(count));
    }
  }

  private final Span view;
  private final Glyph[] row;

  CharacterRow(Span view, int width) {
    this.view = view;
    this.row = new Glyph[width];
    Arrays.fill(row, Glyph.NOTHING);
  }

  CharacterRow draw(Span span, Glyph glyph) {
    Span visible = span.intersect(view);
    for (int i = cell(visible.from()); !visible.isEmpty() && i <= cell(visible.to() - 1); i++) {
      row[i] = glyph.compareTo(row[i]) > 0 ? glyph : row[i];
    }
    return this;
  }

  CharacterRow draw(Truth when, Glyph glyph) {
    when.spans(Truth.SURE, view).forEach(span -> draw(span, glyph));
    return this;
  }

  CharacterRow draw(Lane lane) {
    for (Lane.Track track : lane.bars()) {
      long reached = lane.alive().from();
      for (Lane.Piece piece : track.pieces()) {
        Span span = piece.segment().span();
        drawUnknown(new Span(reached, span.from()));
        reached = span.to();
        if (piece.segment().basis() != Basis.HINTED) {
          draw(span, glyph(piece));
        }
      }
      drawUnknown(new Span(reached, lane.alive().to()));
    }
    return this;
  }

  private static Glyph glyph(Lane.Piece piece) {
    return switch (piece.style()) {
      case QUIET -> piece.segment().basis() == Basis.OBSERVED ? Glyph.NORMAL : Glyph.ASSUMED;
      case ABSENT -> Glyph.ABSENT;
      case BAND -> Glyph.BAND;
      case PAUSED -> Glyph.PAUSED;
      case BUSY -> Glyph.BUSY;
      case FAULT -> Glyph.FAULT;
      case DOWN -> Glyph.DOWN;
    };
  }

  private void drawUnknown(Span span) {
    if (!span.intersect(view).length().isZero()) {
      draw(span, Glyph.UNKNOWN);
    }
  }

  private int cell(long tick) {
    double fraction = (double) (tick - view.from()) / (view.to() - view.from());
    return (int) Math.max(0, Math.min(row.length - 1, fraction * row.length));
  }

  String text(Terminal terminal) {
    StringBuilder text = new StringBuilder();
    for (int from = 0, to = 1; from < row.length; to++) {
      if (to == row.length || row[to] != row[from]) {
        text.append(row[from].repeat(to - from, terminal));
        from = to;
      }
    }
    return text.toString();
  }

  static String incidentLegend(Terminal terminal) {
    return "%s breaks the rule  %s fine  %s unknown  %s the rule applies"
        .formatted(
            Glyph.VIOLATION.repeat(1, terminal),
            Glyph.NORMAL.repeat(1, terminal),
            Glyph.UNKNOWN.repeat(1, terminal),
            Glyph.BAND.repeat(1, terminal));
  }

  private boolean has(Glyph glyph) {
    return Arrays.asList(row).contains(glyph);
  }

  /**
   * Lists the usual glyphs and the rare ones that the rows have, wrapped to the terminal's width.
   */
  static String legend(List<CharacterRow> rows, Terminal terminal) {
    Stream<Glyph> usual =
        Stream.of(
            Glyph.DOWN,
            Glyph.FAULT,
            Glyph.BUSY,
            Glyph.BAND,
            Glyph.NORMAL,
            Glyph.ASSUMED,
            Glyph.UNKNOWN);
    Stream<Glyph> rare =
        Stream.of(Glyph.PAUSED, Glyph.ABSENT)
            .filter(glyph -> rows.stream().anyMatch(row -> row.has(glyph)));
    StringBuilder legend = new StringBuilder();
    int used = 0;
    for (Glyph glyph : Stream.concat(usual, rare).toList()) {
      int length = glyph.meaning.length() + 4;
      boolean wraps = used + length > terminal.width();
      legend.append(wraps ? "\n" : used == 0 ? "" : "  ");
      legend.append(glyph.repeat(1, terminal)).append(' ').append(glyph.meaning);
      used = (wraps ? 0 : used) + length;
    }
    return legend.toString();
  }
}
