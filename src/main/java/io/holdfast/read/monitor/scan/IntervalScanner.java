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
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;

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
  private final JsonBytes json = new JsonBytes();
  private int filled;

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
    refill();
    boolean wrapped = json.take('{');
    if ((wrapped && !(json.literal("\"items\"") && json.take(':'))) || !json.take('[')) {
      return rest(0);
    }
    ItemScan item = new ItemScan(json);
    while (add(item) || (refill() && add(item))) {
      if (filled - json.position < JsonBytes.SIZE / 16) {
        refill();
      }
    }
    builder.setLineOffset(json.line - 1);
    return new SequenceInputStream(
        new ByteArrayInputStream((wrapped ? "{\"items\":[" : "[").getBytes(StandardCharsets.UTF_8)),
        rest(json.position));
  }

  /** Consumes one item and its comma. Returns false, and consumes nothing, if it cannot. */
  private boolean add(ItemScan item) throws IOException {
    json.next();
    int start = json.position;
    int line = json.line;
    boolean valid = item.scan();
    int end = json.position;
    if (!valid || !json.take(',') || json.next() != '{') {
      json.position = start;
      json.line = line;
      return false;
    }
    if (!item.addTo(items, line)) {
      String text = new String(json.bytes, start, end - start, StandardCharsets.UTF_8);
      try (JsonParser parser =
          Parsers.withLineOffset(line - 1, Parsers.json(new StringReader(text), builder))) {
        parser.nextToken();
        items.add(DocumentNode.read(parser, wanted));
      }
    }
    return true;
  }

  /** Returns whether there are more bytes than before. */
  private boolean refill() throws IOException {
    int kept = filled - json.position;
    System.arraycopy(json.bytes, json.position, json.bytes, 0, kept);
    json.position = 0;
    filled = kept + in.readNBytes(json.bytes, kept, JsonBytes.SIZE - kept);
    json.bytes[filled] = 0;
    return filled > kept;
  }

  private InputStream rest(int from) {
    return new SequenceInputStream(new ByteArrayInputStream(json.bytes, from, filled - from), in);
  }
}
