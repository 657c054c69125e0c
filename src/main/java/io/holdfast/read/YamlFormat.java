package io.holdfast.read;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import io.holdfast.read.Layout.Role;
import io.holdfast.source.Content;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;

/** YAML: cluster objects, single, in Lists or in several documents. */
final class YamlFormat implements Format {
  private static final Pattern START =
      Pattern.compile(
          "(?:\\s|#.*+|---)*+(?:- +)?(?:[\"']?\\w++[\"']?:(?:\\s|\\z)|\\{\\s*+\"?\\w++\"?:)");
  private static final Pattern ANCHOR = Pattern.compile("(?m)[:-] &\\w++$");
  private static final Pattern OBJECT_KEY =
      Pattern.compile("(?m)^[- {]*+[\"']?(apiVersion|kind|items)[\"']?:");

  @Override
  public boolean accepts(Candidate file) {
    String head = file.head();
    return START.matcher(head).lookingAt()
        && OBJECT_KEY.matcher(head).find()
        && !MonitorTextFormat.isBuildLog(file.entry(), head)
        && (file.mayHoldEvidence() || ClusterObjects.areIn(head));
  }

  @Override
  public void read(Content content, Findings findings) throws IOException {
    findings.format("yaml");
    // oc writes no anchors, which the sieve could take away.
    boolean byOc =
        Layout.role(findings.entry()) != Role.OTHER && !ANCHOR.matcher(content.head()).find();
    Reader plain = byOc ? new YamlSieve(content.text()) : content.text();
    Tail text = new Tail(new Printable(plain));
    try (JsonParser parser = Factory.INSTANCE.createParser(text)) {
      try {
        new Documents(parser, findings, true).readAll(text, content);
      } catch (YAMLException e) {
        throw new JsonParseException(parser, e.getMessage(), e);
      }
    }
  }

  /** The first document of a small file. */
  static Tree tree(Reader text) throws IOException {
    try (JsonParser parser = Factory.INSTANCE.createParser(new Printable(text))) {
      parser.nextToken();
      return Tree.read(parser, ClusterObjects::wanted);
    } catch (YAMLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Loaded only when there is YAML to read. */
  private static final class Factory {
    static final YAMLFactory INSTANCE = create();

    private static YAMLFactory create() {
      LoaderOptions options = new LoaderOptions();
      options.setCodePointLimit(Integer.MAX_VALUE);
      YAMLFactory plain =
          YAMLFactory.builder()
              .loaderOptions(options)
              .streamReadConstraints(Documents.LIMITS)
              .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
              .build();
      return new YAMLAnchorReplayingFactory(plain, null);
    }
  }

  /** Replaces the control characters for which a YAML parser would refuse the whole document. */
  private static final class Printable extends FilterReader {

    Printable(Reader in) {
      super(in);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = in.read(buffer, offset, length);
      for (int i = offset; i < offset + count; i++) {
        char c = buffer[i];
        if ((Character.isISOControl(c) && c != '\n' && c != '\r' && c != '\t') || c > '\ufffd') {
          buffer[i] = '\ufffd';
        }
      }
      return count;
    }
  }
}
