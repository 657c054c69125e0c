package io.holdfast.rules.syntax;

import io.holdfast.source.Limit;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Spelling;
import java.io.Reader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * A YAML value that people wrote, read strictly. Scalars stay text. Asking for the wrong shape
 * reports a mistake at the value's line and gives an empty answer, so that reading can go on.
 *
 * @param name how messages refer to the value
 */
public record YamlNode(Node node, String name, ProblemReporter file) {
  private static final int DEEPEST_MERGE = 20;

  /** Parses a file's one document. */
  public static Optional<YamlNode> parse(Reader text, ProblemReporter file) {
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections((int) Limit.ALIASES.defaultValue());
    options.setNestingDepthLimit((int) Limit.NESTING.defaultValue());
    options.setCodePointLimit((int) Limit.SCALAR.defaultValue());
    try {
      Node root =
          new Composer(new ParserImpl(new StreamReader(text), options), new Resolver(), options)
              .getSingleNode();
      if (root == null) {
        file.error("the file is empty");
      }
      return Optional.ofNullable(root).map(node -> new YamlNode(node, "the file", file));
    } catch (MarkedYAMLException e) {
      file.line(e.getProblemMark() == null ? 0 : e.getProblemMark().getLine() + 1)
          .error("not valid YAML: " + e.getProblem() + quotingHint(e.getProblemMark()));
    } catch (YAMLException e) {
      file.error(
          "not valid YAML: " + Objects.toString(e.getMessage()).lines().findFirst().orElse(""));
    }
    return Optional.empty();
  }

  private static String quotingHint(@Nullable Mark mark) {
    String snippet = mark == null ? "" : Objects.toString(mark.get_snippet(), "");
    return snippet.matches("(?s).*\\b(count|any|all)\\([\\w.-]++: .*")
        ? "; put an expression that names a group in quotes"
        : "";
  }

  public ProblemReporter reporter() {
    return file.line(node.getStartMark().getLine() + 1);
  }

  public void error(String message) {
    reporter().error(message);
  }

  public YamlNode named(String other) {
    return new YamlNode(node, other, file);
  }

  public boolean isMapping() {
    return node instanceof MappingNode;
  }

  public Optional<String> text() {
    if (node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL)) {
      return Optional.of(scalar.getValue());
    }
    boolean blank = node instanceof ScalarNode;
    error(name + (blank ? " has no value" : " must be a single value, not a list or a map"));
    return Optional.empty();
  }

  /** The text as a parser reads it. The parser throws {@link IllegalArgumentException}. */
  public <T> Optional<T> as(Function<String, T> parser) {
    return text().flatMap(text -> reporter().attempt(() -> parser.apply(text)));
  }

  public Optional<String> oneOf(List<String> choices) {
    Optional<String> text = text();
    text.filter(t -> !choices.contains(t))
        .ifPresent(t -> error(name + " cannot be '" + t + "'" + Spelling.hint(t, choices)));
    return text.filter(choices::contains);
  }

  private boolean parseFlag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException(name + " must be true or false");
    };
  }

  /** The items of a list, which may be left blank. */
  public List<YamlNode> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream()
          .map(item -> new YamlNode(item, "an item of " + name, file))
          .toList();
    }
    if (!node.getTag().equals(Tag.NULL)) {
      error(name + " must be a list");
    }
    return List.of();
  }

  /** The items of a list, or a single value as a list of one. */
  public List<YamlNode> oneOrMany() {
    return node instanceof SequenceNode ? items() : List.of(this);
  }

  public List<String> texts() {
    return oneOrMany().stream().flatMap(item -> item.text().stream()).toList();
  }

  /** The items of a list, or the lines of a text, each with a reporter for its line. */
  public List<Map.Entry<String, ProblemReporter>> lines() {
    List<Map.Entry<String, ProblemReporter>> lines = new ArrayList<>();
    for (YamlNode item : oneOrMany()) {
      boolean block =
          item.node instanceof ScalarNode scalar
              && scalar.getScalarStyle() == DumperOptions.ScalarStyle.LITERAL;
      int number = item.reporter().source().line() + (block ? 1 : 0);
      for (String line : item.text().orElse("").lines().toList()) {
        lines.add(Map.entry(line, file.line(number++)));
      }
    }
    return lines;
  }

  /** A map with keys of the writer's choice. */
  public Map<String, YamlNode> entries() {
    return entries(null, 0);
  }

  /** A map with these keys at most. A mistyped key is reported, and then read as the right one. */
  public Fields fields(List<String> keys) {
    return new Fields(this, entries(keys, 0));
  }

  private Map<String, YamlNode> entries(@Nullable List<String> keys, int depth) {
    Map<String, YamlNode> entries = new LinkedHashMap<>();
    if (!(node instanceof MappingNode map) || depth > DEEPEST_MERGE) {
      error(name + (isMapping() ? " is merged into itself" : " must be a map"));
      return entries;
    }
    Map<String, YamlNode> merged = new LinkedHashMap<>();
    for (NodeTuple pair : map.getValue()) {
      YamlNode keyNode = new YamlNode(pair.getKeyNode(), "a key", file);
      String key = keyNode.text().orElse("");
      YamlNode value = new YamlNode(pair.getValueNode(), "'" + key + "'", file);
      if (pair.getKeyNode().getTag().equals(Tag.MERGE)) {
        for (YamlNode other : value.oneOrMany()) {
          int otherDepth = other.node.equals(node) ? DEEPEST_MERGE + 1 : depth + 1;
          other.entries(keys, otherDepth).forEach(merged::putIfAbsent);
        }
      } else if (keys != null && !keys.contains(key)) {
        keyNode.error("unknown key '" + key + "'" + Spelling.hint(key, keys));
        Spelling.nearMiss(key, keys).ifPresent(meant -> merged.put(meant, value));
      } else if (entries.putIfAbsent(key, value) != null) {
        keyNode.error("the key '" + key + "' is given twice");
      }
    }
    merged.forEach(entries::putIfAbsent);
    return entries;
  }

  /** The values of a map with fixed keys. */
  public record Fields(YamlNode owner, Map<String, YamlNode> values) {
    public Optional<YamlNode> get(String key) {
      return Optional.ofNullable(values.get(key));
    }

    public boolean has(String key) {
      return values.containsKey(key);
    }

    public Optional<String> text(String key) {
      return get(key).flatMap(YamlNode::text);
    }

    public <T> Optional<T> as(String key, Function<String, T> parser) {
      return get(key).flatMap(value -> value.as(parser));
    }

    public @Nullable Duration duration(String key) {
      return as(key, Durations::parse).orElse(null);
    }

    public boolean flag(String key) {
      return get(key).flatMap(value -> value.as(value::parseFlag)).orElse(false);
    }

    public List<YamlNode> items(String key) {
      return get(key).map(YamlNode::items).orElse(List.of());
    }

    public Map<String, YamlNode> entries(String key) {
      return get(key).map(YamlNode::entries).orElse(Map.of());
    }

    /** Reports a key that is given without the other. */
    public void needs(String key, String other) {
      if (!has(other)) {
        get(key).ifPresent(value -> value.error("'" + key + "' needs '" + other + "'"));
      }
    }

    public Optional<YamlNode> require(String key) {
      if (!has(key) && owner.isMapping()) {
        owner.error(owner.name() + " lacks '" + key + "'");
      }
      return get(key);
    }
  }
}
