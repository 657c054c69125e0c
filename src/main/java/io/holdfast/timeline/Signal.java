package io.holdfast.timeline;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One signal's history: segments in time order that do not overlap. The gaps are unknown time. */
public record Signal(List<Segment> segments) {
  public static final Signal UNKNOWN = new Signal(List.of());

  public Signal {
    segments = List.copyOf(segments);
  }

  public @Nullable Segment at(long tick) {
    int index = firstEndingAfter(tick);
    return index < segments.size() && segments.get(index).span().contains(tick)
        ? segments.get(index)
        : null;
  }

  /** The segments that overlap the span. They are not clipped to it. */
  public List<Segment> within(Span span) {
    int first = firstEndingAfter(span.from());
    int last = Math.max(first, firstEndingAfter(span.to()));
    boolean straddles = last < segments.size() && segments.get(last).span().from() < span.to();
    return segments.subList(first, straddles ? last + 1 : last);
  }

  public Optional<Segment> last() {
    return segments.isEmpty() ? Optional.empty() : Optional.of(segments.get(segments.size() - 1));
  }

  /** Applies a test to each segment. The test returns null for a state that it cannot judge. */
  public Truth test(Function<State, @Nullable Boolean> test) {
    Truth.Builder builder = new Truth.Builder(Truth.UNKNOWN);
    for (Segment segment : segments) {
      Boolean holds = test.apply(segment.state());
      if (holds != null) {
        builder.set(segment.span(), holds ? segment.basis().grade() : -segment.basis().grade());
      }
    }
    return builder.build();
  }

  public Truth is(String value) {
    return test(state -> state.value().equals(value));
  }

  /** True where there is a value that is more than a hint, and false elsewhere. */
  public Truth known() {
    return test(state -> true).atLeast(Truth.SURE);
  }

  /** This signal, with its gaps filled from another. */
  public Signal orElse(Signal other) {
    if (other.segments.isEmpty()) {
      return this;
    }
    List<Segment> all = new ArrayList<>(segments);
    all.addAll(other.during(test(state -> true).atLeast(Truth.HINT).not()).segments);
    all.sort(Comparator.comparingLong(segment -> segment.span().from()));
    return new Signal(all);
  }

  /** The part of this signal in which a statement is surely true. */
  public Signal during(Truth when) {
    List<Segment> parts = new ArrayList<>();
    for (Segment segment : segments) {
      when.spans(Truth.SURE, segment.span()).forEach(part -> parts.add(segment.over(part)));
    }
    return new Signal(parts);
  }

  /** This signal, with gaps in the given spans. */
  public Signal without(List<Span> spans) {
    return spans.isEmpty() ? this : during(Truth.during(spans).not());
  }

  /** This signal, overwritten by the given segments, which must be in time order. */
  public Signal overlaid(List<Segment> others) {
    return new Signal(others.stream().filter(other -> !other.span().isEmpty()).toList())
        .orElse(this);
  }

  /** Merges adjacent segments that differ only in their source. */
  public Signal merged() {
    List<Segment> joined = new ArrayList<>();
    for (Segment next : segments) {
      Segment last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null
          && last.span().to() == next.span().from()
          && last.basis() == next.basis()
          && last.state().equals(next.state())) {
        joined.set(joined.size() - 1, last.over(last.span().hull(next.span())));
      } else {
        joined.add(next);
      }
    }
    return new Signal(joined);
  }

  /** Splits a span wherever a segment of one of the signals begins or ends. */
  public static List<Span> split(Span span, Collection<Signal> signals) {
    SortedSet<Long> cuts = new TreeSet<>(Set.of(span.to()));
    for (Signal signal : signals) {
      for (Segment segment : signal.within(span)) {
        Span inside = segment.span().intersect(span);
        cuts.add(inside.from());
        cuts.add(inside.to());
      }
    }
    List<Span> pieces = new ArrayList<>();
    long from = span.from();
    for (long cut : cuts) {
      if (cut > from) {
        pieces.add(new Span(from, cut));
        from = cut;
      }
    }
    return pieces;
  }

  private int firstEndingAfter(long tick) {
    int low = 0;
    int high = segments.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (segments.get(middle).span().to() <= tick) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
