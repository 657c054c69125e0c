package io.holdfast.cli;

import io.holdfast.app.Inputs;
import io.holdfast.knowledge.WatchKnowledge;
import io.holdfast.live.Recorder;
import io.holdfast.live.WatchRequest;
import io.holdfast.rules.RuleSet;
import io.holdfast.source.Sources;
import io.holdfast.timeline.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.function.Supplier;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code --cluster-now}, which makes one look at a cluster an input. */
final class ClusterNowOption {
  static final String NAME = "--cluster-now";

  @Option(
      names = NAME,
      preprocessor = AsInput.class,
      description = "Take one look at the current cluster, and use that as an INPUT.")
  boolean given;

  @Mixin ClusterOptions cluster = new ClusterOptions();

  /** Adds the cluster to the command line as an input, so that no other is required. */
  static final class AsInput implements IParameterPreprocessor {
    @SuppressWarnings("JdkObsolete") // picocli's interface has a Stack.
    @Override
    public boolean preprocess(
        Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
      rest.push(Sources.CLUSTER);
      option.setValue(true);
      return true;
    }
  }

  /**
   * The inputs, after the look has been taken if it was asked for. {@code rules} decide what it
   * reads.
   */
  Inputs inputs(InputOptions input, Console console, Supplier<RuleSet> rules, boolean toExplain) {
    Inputs inputs = input.inputs(console);
    if (given) {
      inputs
          .sources()
          .readClusterFrom(
              new ByteArrayInputStream(
                  look(
                      input,
                      console,
                      cluster.request(
                          rules.get(),
                          toExplain && cluster.kinds.isEmpty()
                              ? WatchKnowledge.builtIn().explainKinds()
                              : List.of()))));
    } else if (cluster.isAnyGiven()) {
      throw new BadInputException(
          "--kubeconfig, --context, --kind, --namespace and --selector need " + NAME);
    }
    return inputs;
  }

  private byte[] look(InputOptions input, Console console, WatchRequest request) {
    ByteArrayOutputStream recording = new ByteArrayOutputStream();
    try (Recorder recorder =
        new Recorder(cluster.access(console, input.link.parseTimeout()), request, console::error)) {
      recorder.lookOnce(recording);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return recording.toByteArray();
  }
}
