package io.holdfast.read.monitor.scan;

import com.fasterxml.jackson.core.JsonParser;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.monitor.BackendOutages;
import io.holdfast.read.monitor.IntervalItems;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.source.Content;
import io.holdfast.source.Limit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * The fast path through an interval file. It consumes items from the start for as long as each is
 * complete, valid and followed by another, and parses only those that {@link ItemReader} cannot
 * handle. The JSON parser gets the rest, at least the last item, so it alone reports truncation and
 * errors.
 */
public final class IntervalScanner {
  private final InputStream in;
  private final IntervalItems items;
  private final DocumentNode.FieldFilter wanted;
  private final EvidenceBuilder builder;

  private IntervalScanner(
      InputStream in,
      IntervalItems items,
      DocumentNode.FieldFilter wanted,
      EvidenceBuilder builder) {
    this.in = in;
    this.items = items;
    this.wanted = wanted;
    this.builder = builder;
  }

  /** Adds the leading items, and returns the rest of the file for the JSON parser. */
  public static Reader scan(
      Content content,
      IntervalItems items,
      DocumentNode.FieldFilter wanted,
      EvidenceBuilder builder)
      throws IOException {
    boolean fits =
        content.head().contains("\"locator\"")
            && builder.limits().of(Limit.SCALAR) >= JsonBytes.SIZE
            && builder.limits().of(Limit.NESTING) >= 2 * JsonBytes.DEEPEST;
    return fits
        ? new InputStreamReader(
            new IntervalScanner(content.utf8(), items, wanted, builder).scan(),
            StandardCharsets.UTF_8)
        : content.text();
  }

  private InputStream scan() throws IOException {
    ItemBuffer buffer = new ItemBuffer(in, items.occurrences());
    buffer.fill();
    JsonBytes json = buffer.json;
    boolean wrapped = json.take('{');
    if ((wrapped && !(json.literal("\"items\"") && json.take(':'))) || !json.take('[')) {
      return buffer.finish(0);
    }
    ItemBuffer.Batch first = buffer.scan();
    add(first.more() ? addAllButLast(first, buffer) : first);
    builder.setLineOffset(json.line - 1);
    return new SequenceInputStream(
        new ByteArrayInputStream((wrapped ? "{\"items\":[" : "[").getBytes(StandardCharsets.UTF_8)),
        buffer.finish(json.position));
  }

  /**
   * A second thread reads and scans each batch while this one adds the batch before it. Returns the
   * last batch.
   */
  private ItemBuffer.Batch addAllButLast(ItemBuffer.Batch first, ItemBuffer buffer)
      throws IOException {
    ExecutorService scanner = Executors.newSingleThreadExecutor();
    try {
      ItemBuffer.Batch batch = first;
      while (batch.more()) {
        Future<ItemBuffer.Batch> next = scanner.submit(buffer::next);
        try {
          add(batch);
        } finally {
          // Even after a failure, the stream must not be given back while that thread reads it.
          batch = next.get();
        }
      }
      return batch;
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      scanner.shutdown();
    }
  }

  private void add(ItemBuffer.Batch batch) throws IOException {
    for (ScannedItem item : batch.items()) {
      if (item instanceof ScannedItem.Times times) {
        items.cover(times.from(), times.to(), times.namesNode());
      } else if (item instanceof ScannedItem.OfPod pod) {
        items.addPod(pod.pod(), pod.event(), pod.from(), pod.to(), pod.span(), pod.line());
        items.cover(pod.from(), pod.to(), pod.namesNode());
      } else if (item instanceof ScannedItem.OfAlert alert) {
        items.occurrences().alerts().add(alert.alert(), alert.from(), alert.to(), alert.line());
        items.cover(alert.from(), alert.to(), false);
      } else if (item instanceof ScannedItem.OfBackend backend) {
        add(backend);
      } else if (item instanceof ScannedItem.Unparsed unparsed) {
        parse(unparsed.json(), unparsed.line());
      }
    }
  }

  private void add(ScannedItem.OfBackend item) {
    BackendOutages outages = items.occurrences().outages();
    if (item.outage() != null) {
      outages.add(item.backend(), item.outage(), item.from(), item.to(), item.line());
    } else {
      outages.polled(item.backend(), item.from());
    }
    items.cover(item.from(), item.to(), false);
  }

  private void parse(String item, int line) throws IOException {
    try (JsonParser parser =
        Parsers.withLineOffset(line - 1, Parsers.json(new StringReader(item), builder))) {
      parser.nextToken();
      items.add(DocumentNode.read(parser, wanted));
    }
  }
}
