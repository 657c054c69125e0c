package io.holdfast.report.data;

import io.holdfast.evidence.JobReport;
import java.io.IOException;

/** The JSON of what a CI job says of its own failure. */
record JobJson(JsonOut json) {
  void write(JobReport job) throws IOException {
    if (job.passed()) {
      json.flag("passed", true);
    }
    json.objects("failedSteps", job.steps(), this::step);
    json.objects("failedTests", job.tests(), this::test);
    json.texts("flakes", job.flakes());
    if (!job.childRuns().isEmpty()) {
      json.texts("childRuns", job.childRuns());
    }
  }

  private void step(JobReport.FailedStep step) throws IOException {
    json.text("name", step.name());
    json.textUnlessEmpty("message", step.message());
    json.source(step.source());
  }

  private void test(JobReport.FailedTest test) throws IOException {
    json.text("name", test.name());
    json.textUnlessEmpty("message", test.message());
    json.flag("informing", test.informing());
    json.object(
        "runs",
        test.runs(),
        runs -> {
          json.number("passed", runs.passed());
          json.number("failed", runs.failed());
        });
    json.source(test.source());
  }
}
