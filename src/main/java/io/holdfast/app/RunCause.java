package io.holdfast.app;

import io.holdfast.diagnosis.Diagnosis;
import io.holdfast.explain.Explanation;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.Incident;
import io.holdfast.stored.RunResult;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Words why a run failed, so that runs which failed in the same way get the same title. */
final class RunCause {
  /** A length or a count, which differs from run to run. */
  private static final Pattern AMOUNT = Pattern.compile("(?<![\\w.=/-])\\d[\\d.dhms]*+(?![\\w-])");

  private RunCause() {}

  /** The cause that {@code check} leads with, or else the first failure in the order of blame. */
  static RunResult.Cause of(CheckReport check, List<List<Incident>> bySubject) {
    List<Incident> failures =
        bySubject.stream()
            .map(incidents -> incidents.get(0))
            .filter(incident -> check.gate().fails(incident.verdict()))
            .toList();
    Set<Subject> failing = failures.stream().map(Incident::subject).collect(Collectors.toSet());
    return check.blame().causes().stream()
        .filter(cause -> check.blame().subjectsOf(cause).stream().anyMatch(failing::contains))
        .findFirst()
        .map(cause -> ofCause(cause, check.blame().isPast(cause)))
        .or(() -> failures.stream().findFirst().map(RunCause::ofFailure))
        .orElse(RunResult.Cause.NONE);
  }

  private static RunResult.Cause ofCause(Explanation.Cause cause, boolean past) {
    Explanation.Symptom root = cause.root();
    Diagnosis diagnosis = cause.diagnosis();
    String state =
        !isGeneral(root.state())
            ? "failed"
            : past || root.state().contains("=")
                ? root.state()
                : "is " + StringUtils.uncapitalize(root.state());
    String title =
        isGeneral(diagnosis.says())
            ? title(root.subject(), diagnosis.says(), "")
            : title(
                root.subject(), state, diagnosis.says().isEmpty() ? root.reason() : diagnosis.id());
    // A summary that only rewords the title adds nothing.
    boolean addsDetail =
        (!root.subject().isOperator() || !diagnosis.detail().isEmpty())
            && !title.startsWith(cause.summary());
    List<RunResult.Line> lines = new ArrayList<>();
    lines.add(new RunResult.Line("detail", addsDetail ? cause.summary() : ""));
    lines.add(new RunResult.Line("means", diagnosis.means()));
    diagnosis.look().forEach(command -> lines.add(new RunResult.Line("look", command)));
    lines.add(new RunResult.Line("fix", diagnosis.fix()));
    lines.add(new RunResult.Line("runbook", diagnosis.runbook()));
    lines.removeIf(line -> line.text().isEmpty());
    return new RunResult.Cause(title, lines);
  }

  private static RunResult.Cause ofFailure(Incident incident) {
    Incident.RuleViolation worst = incident.worst();
    String state = worst.violation().what();
    boolean isState = isGeneral(state) && !incident.subject().isAll();
    return new RunResult.Cause(
        title(
            incident.subject(),
            isState ? state : "broke " + worst.result().rule().id(),
            Objects.toString(worst.violation().reason(), "")),
        isState ? List.of() : List.of(new RunResult.Line("detail", state)));
  }

  private static boolean isGeneral(String words) {
    return !words.isEmpty() && !AMOUNT.matcher(words).find();
  }

  private static String title(Subject subject, String state, String reason) {
    return who(subject) + " " + state + (reason.isEmpty() ? "" : " (" + reason + ")");
  }

  /** Nodes and pods have other names in each run. */
  private static String who(Subject subject) {
    if (subject.isAll()) {
      return subject.id();
    }
    if (subject.is(Kind.NODE)) {
      return "a node";
    }
    return subject.is(Kind.POD) ? "a pod in " + subject.namespace() : subject.qualifiedName();
  }
}
