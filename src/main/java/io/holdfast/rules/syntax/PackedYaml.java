package io.holdfast.rules.syntax;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads a built-in rule file, which the build has packed into the jar as JSON, as its YAML. */
public final class PackedYaml {
  private PackedYaml() {}

  public static YamlNode read(String path, ProblemReporter file) throws IOException {
    try (JsonParser parser =
        new JsonFactory()
            .createParser(PackedYaml.class.getResourceAsStream("/" + path + ".json"))) {
      parser.nextToken();
      return new YamlNode(node(parser), "the file", file);
    }
  }

  private static Node node(JsonParser parser) throws IOException {
    Mark mark = new Mark("", 0, parser.currentTokenLocation().getLineNr() - 1, 0, new int[0], 0);
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      List<NodeTuple> pairs = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        Node key = node(parser);
        parser.nextToken();
        pairs.add(new NodeTuple(key, node(parser)));
      }
      return new MappingNode(Tag.MAP, true, pairs, mark, mark, FlowStyle.AUTO);
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(node(parser));
      }
      return new SequenceNode(Tag.SEQ, true, items, mark, mark, FlowStyle.AUTO);
    }
    Tag tag =
        parser.hasToken(JsonToken.VALUE_NULL)
            ? Tag.NULL
            : parser.getText().equals("<<") ? Tag.MERGE : Tag.STR;
    return new ScalarNode(tag, parser.getText(), mark, mark, ScalarStyle.PLAIN);
  }
}
