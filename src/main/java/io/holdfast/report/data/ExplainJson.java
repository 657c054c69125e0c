package io.holdfast.report.data;

import io.holdfast.diagnosis.Diagnosis;
import io.holdfast.explain.Explanation;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Stage;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.explain.OtherTrouble;
import io.holdfast.recording.Trouble;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.io.IOException;
import java.io.Writer;

/** The JSON of an explanation. */
public record ExplainJson(JsonOut json) {
  public static void write(Explanation explanation, Writer out) throws IOException {
    JsonOut.document(out, "explain", json -> new ExplainJson(json).explanation(explanation));
  }

  private void explanation(Explanation explanation) throws IOException {
    json.text("status", explanation.status().label());
    if (!explanation.recording().subjects().isEmpty()) {
      json.time("asOf", explanation.at());
    }
    json.object("upgrade", explanation.upgrade(), upgrade -> upgrade(upgrade, explanation));
    json.object("operators", explanation.operators(), this::operators);
    json.object("cvo", explanation.cvo(), this::symptom);
    json.objects("waitingOn", explanation.waits(), this::waitingOn);
    json.texts("recovered", explanation.recovered().stream().map(Subject::id).toList());
    json.objects("causes", explanation.causes(), this::cause);
    json.objects("pools", explanation.pools(), this::pool);
    json.object("otherTrouble", OtherTrouble.of(explanation), this::otherTrouble);
    json.objects("time", explanation.stages(), this::stage);
    new RecordingJson(json).recording(explanation.recording(), explanation.recording().warnings());
  }

  private void otherTrouble(OtherTrouble trouble) throws IOException {
    json.objects("now", trouble.now(), this::trouble);
    json.objects("earlier", trouble.earlier(), this::trouble);
  }

  private void trouble(Trouble trouble) throws IOException {
    json.text("subject", trouble.subject().id());
    json.text("state", trouble.what());
    json.time("seenAt", trouble.segment().span().from());
    json.source(trouble.segment().source());
  }

  private void upgrade(Upgrade upgrade, Explanation explanation) throws IOException {
    json.text("fromVersion", explanation.fromVersion());
    json.text("toVersion", explanation.toVersion());
    json.time("from", upgrade.span().from());
    if (!upgrade.open() && upgrade.span().to() <= explanation.at() + 1) {
      json.time("to", upgrade.span().to());
    }
    json.seconds("seconds", explanation.elapsed().orElseThrow());
    json.text("basis", upgrade.basis().label());
    json.flag("rollback", explanation.isRollback());
  }

  private void operators(Explanation.Operators operators) throws IOException {
    json.texts("done", operators.done().stream().map(Subject::id).toList());
    json.texts("behind", operators.behind().stream().map(Subject::id).toList());
    json.texts("unknown", operators.unknown().stream().map(Subject::id).toList());
  }

  private void waitingOn(Explanation.Wait wait) throws IOException {
    json.text("subject", wait.operator().id());
    json.text("cvo", wait.cvoState());
    json.time("since", wait.since());
  }

  void cause(Cause cause) throws IOException {
    json.text("summary", cause.summary());
    json.flag("blocking", cause.blocking());
    json.objects("operators", cause.operators(), this::symptom);
    json.objects("probableOperators", cause.probable(), this::symptom);
    json.objects("pools", cause.pools(), this::symptom);
    json.objects("nodes", cause.nodes(), this::symptom);
    json.objects("objects", cause.objects(), this::symptom);
    json.object("root", cause.root(), this::symptom);
    json.object(
        "diagnosis",
        cause.diagnosis().equals(Diagnosis.NONE) ? null : cause.diagnosis(),
        this::diagnosis);
  }

  private void diagnosis(Diagnosis diagnosis) throws IOException {
    json.text("id", diagnosis.id());
    json.textUnlessEmpty("means", diagnosis.means());
    json.texts("look", diagnosis.look());
    json.textUnlessEmpty("fix", diagnosis.fix());
    json.textUnlessEmpty("runbook", diagnosis.runbook());
  }

  private void symptom(Symptom symptom) throws IOException {
    json.text("subject", symptom.subject().id());
    json.text("state", symptom.state());
    json.time("since", symptom.since());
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
    json.time("from", stage.from());
    json.time("to", stage.to());
    json.seconds("seconds", stage.length().orElse(null));
    json.flag("openEnd", stage.open());
  }
}
