package io.holdfast.stored;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;

/** Writes and reads the file that {@code fleet --save} keeps for each run. */
public final class RunResultCodec {
  public static final String SUFFIX = ".run.json";

  /** The first release did not write this field. */
  private static final String DETAILS = "details";

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
          .build();

  private RunResultCodec() {}

  public static String encode(RunResult result) throws IOException {
    return JSON.writeValueAsString(result);
  }

  /** Returns a result with the verdict "error" if the file is damaged or has another version. */
  public static RunResult read(Path file) {
    String problem = "this holdfast reads saved results of version " + RunResult.VERSION;
    try {
      JsonNode tree = JSON.readTree(file.toFile());
      if (tree instanceof ObjectNode fields && !fields.has(DETAILS)) {
        fields.set(DETAILS, JSON.valueToTree(RunResult.Details.NONE));
      }
      RunResult result = JSON.treeToValue(tree, RunResult.class);
      if (result != null && result.schemaVersion() == RunResult.VERSION) {
        return result;
      }
    } catch (IOException e) {
      problem = "the saved result is damaged";
    }
    return RunResult.failed(file.toString(), "", problem);
  }
}
