package io.holdfast.read.monitor.scan;

import com.fasterxml.jackson.core.JsonParser;
import io.holdfast.read.core.EvidenceBuilder;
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
 * complete, valid and followed by another, and parses only those that {@link ItemScan} cannot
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
    ItemBatch batch = new ItemBatch();
    batch.fill(null, in);
    JsonBytes json = batch.json;
    boolean wrapped = json.take('{');
    if ((wrapped && !(json.literal("\"items\"") && json.take(':'))) || !json.take('[')) {
      return new SequenceInputStream(batch.from(0), in);
    }
    batch.scan();
    ItemBatch last = batch.mayHaveMore() ? addAllButLast(batch) : batch;
    last.addTo(items, this::parse);
    builder.setLineOffset(last.json.line - 1);
    return new SequenceInputStream(
        new ByteArrayInputStream((wrapped ? "{\"items\":[" : "[").getBytes(StandardCharsets.UTF_8)),
        new SequenceInputStream(last.from(last.json.position), in));
  }

  /**
   * A second thread scans each batch while this one adds the batch before it. Returns the last
   * batch.
   */
  private ItemBatch addAllButLast(ItemBatch first) throws IOException {
    ExecutorService scanner = Executors.newSingleThreadExecutor();
    try {
      ItemBatch scanned = first;
      ItemBatch spare = new ItemBatch();
      while (scanned.mayHaveMore()) {
        ItemBatch next = spare;
        next.fill(scanned, in);
        Future<?> scanning = scanner.submit(next::scan);
        scanned.addTo(items, this::parse);
        scanning.get();
        spare = scanned;
        scanned = next;
      }
      return scanned;
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      scanner.shutdown();
    }
  }

  private void parse(String item, int line) throws IOException {
    try (JsonParser parser =
        Parsers.withLineOffset(line - 1, Parsers.json(new StringReader(item), builder))) {
      parser.nextToken();
      items.add(DocumentNode.read(parser, wanted));
    }
  }
}
