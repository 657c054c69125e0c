package io.holdfast.cli;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A step of the build: writes the YAML files of {@code invariants/} into the jar as JSON, which a
 * cold JVM parses several times faster. Every scalar becomes a string, and stays on its line.
 */
public final class InvariantsToJson {
  private final StringBuilder json = new StringBuilder();
  private int line;

  private InvariantsToJson() {}

  /** The arguments are the folder to read and the folder to write. */
  public static void main(String[] args) throws IOException {
    Path from = Path.of(args[0]);
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".yaml")).toList()) {
        InvariantsToJson converter = new InvariantsToJson();
        try (Reader yaml = Files.newBufferedReader(file)) {
          converter.write(new Yaml().compose(yaml));
        }
        Path to = Path.of(args[1], from.relativize(file) + ".json");
        Files.createDirectories(to.getParent());
        Files.writeString(to, converter.json);
      }
    }
  }

  private void write(Node node) {
    for (; line < node.getStartMark().getLine(); line++) {
      json.append('\n');
    }
    String separator = "";
    if (node instanceof MappingNode map) {
      json.append('{');
      for (NodeTuple pair : map.getValue()) {
        json.append(separator);
        write(pair.getKeyNode());
        json.append(':');
        write(pair.getValueNode());
        separator = ",";
      }
      json.append('}');
    } else if (node instanceof SequenceNode list) {
      json.append('[');
      for (Node item : list.getValue()) {
        json.append(separator);
        write(item);
        separator = ",";
      }
      json.append(']');
    } else if (node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL)) {
      json.append('"')
          .append(JsonStringEncoder.getInstance().quoteAsString(scalar.getValue()))
          .append('"');
    } else {
      json.append("null");
    }
  }
}
