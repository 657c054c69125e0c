package io.holdfast.report.data;

import io.holdfast.explain.Explanation;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Stage;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** The JSON of an explanation. Its fields are a contract: add to them, and change none. */
public record ExplainJson(JsonOut json) {
  public static void write(Explanation story, ReportOptions style, Writer out) throws IOException {
    JsonOut.document(out, "explain", json -> new ExplainJson(json).story(story));
  }

  private void story(Explanation story) throws IOException {
    json.text("status", story.status().label());
    if (!story.recording().subjects().isEmpty()) {
      json.time("asOf", story.at());
    }
    json.object(
        "upgrade",
        story.upgrade(),
        upgrade -> {
          json.text("fromVersion", story.fromVersion());
          json.text("toVersion", story.toVersion());
          json.time("from", upgrade.span().from());
          if (!upgrade.open() && upgrade.span().to() <= story.at() + 1) {
            json.time("to", upgrade.span().to());
          }
          json.seconds("seconds", story.elapsed().orElseThrow());
          json.text("basis", upgrade.basis().label());
        });
    json.object(
        "operators",
        story.operators(),
        operators -> {
          json.texts("done", operators.done().stream().map(Subject::id).toList());
          json.texts("behind", operators.behind().stream().map(Subject::id).toList());
          json.texts("unknown", operators.unknown().stream().map(Subject::id).toList());
        });
    json.object("cvo", story.cvo(), this::symptom);
    json.objects(
        "waitingOn",
        story.waits(),
        wait -> {
          json.text("subject", wait.operator().id());
          json.text("cvo", wait.word());
          time("since", wait.since());
        });
    json.objects("causes", story.causes(), this::cause);
    json.objects("pools", story.pools(), this::pool);
    json.objects("time", story.time(), this::stage);
    Json.head(story.recording(), story.recording().warnings(), json);
  }

  private void cause(Cause cause) throws IOException {
    json.text("summary", cause.summary());
    json.flag("blocking", cause.blocking());
    json.objects("operators", cause.operators(), this::symptom);
    json.objects("probableOperators", cause.probable(), this::symptom);
    json.objects("pools", cause.pools(), this::symptom);
    json.objects("nodes", cause.nodes(), this::symptom);
  }

  private void symptom(Symptom symptom) throws IOException {
    json.text("subject", symptom.subject().id());
    json.text("state", symptom.state());
    time("since", symptom.since());
    json.textUnlessEmpty("reason", symptom.reason());
    json.textUnlessEmpty("message", symptom.message());
    json.source(symptom.source());
  }

  private void pool(Pool pool) throws IOException {
    json.text("subject", Subject.of(Kind.MACHINE_CONFIG_POOL, pool.name()).id());
    if (pool.updated() != null && pool.total() != null) {
      json.number("updated", pool.updated());
      json.number("total", pool.total());
    }
    json.flag("updating", pool.updating());
    json.flag("degraded", pool.degraded());
    json.flag("paused", pool.paused());
  }

  private void stage(Stage stage) throws IOException {
    json.text("subject", stage.subject().id());
    json.textUnlessEmpty("note", stage.note());
    time("from", stage.from());
    json.time("to", stage.to());
    if (stage.length().isPresent()) {
      json.seconds("seconds", stage.length().get());
    }
    json.flag("openEnd", stage.open());
  }

  private void time(String name, @Nullable Long tick) throws IOException {
    if (tick != null) {
      json.time(name, tick);
    }
  }
}
