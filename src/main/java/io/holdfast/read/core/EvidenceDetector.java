package io.holdfast.read.core;

import io.holdfast.evidence.Unused.Reason;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Distinguishes lines that contain an object, a condition or a monitor's record from prose, which
 * may name the same things. It decides whether text that no reader could read may have been
 * evidence.
 */
public final class EvidenceDetector {
  private static final String QUOTE = "\\\\*+[\"']?";
  private static final String VALUE = QUOTE + "\\s*+[:=]\\s*+" + QUOTE;
  private static final String END = "(?:\\\\*+[\"'])?\\s*+(?:[,}<]|\\\\+[nr]|$)";
  private static final String KINDS =
      Kind.names(row -> row.ownReader() || row.name().equals(Kind.INSTALL_PLAN.apiName())).stream()
          .filter(name -> !name.equals(Kind.NODE.apiName()))
          .collect(Collectors.joining("|"));

  /** Any manifest may name the kind Subscription, and only a status has these conditions. */
  private static final String OLM_FAILURES =
      Kind.SUBSCRIPTION.info().conditions().stream()
          .filter(type -> type.endsWith(Names.FAILED))
          .collect(Collectors.joining("|"));

  private static final String STATUS = "(?:True|False|Unknown)";
  private static final String GAP = "(?:\\s{2,}+|\\t|\"?[,;|]\"?)";

  /** A condition type and its unhealthy status. The format argument is their separator. */
  private static final String BAD =
      "(?:Available%1$s(?i:False|Unknown)|(?:Degraded|Failing)%1$s(?i:True))\\b";

  /** The prefix of a line in a log or a listing: tags, and words that do not end in a letter. */
  private static final String PREFIX =
      "^\\s*+(?:(?:\\S*[^\\sA-Za-z]|\\S*\\dZ|[A-Z]++|\\[[^\\]]*+\\])\\s++){0,6}?[^\\sA-Za-z`]*+";

  /** Every line of evidence contains one of these, which are quicker to find than the patterns. */
  private static final String[] KEYWORDS =
      ("luster|True|False|TRUE|FALSE|true|false|Unknown|ransition|egraded|vailable|Fail|Pool|locator|AVAILABLE|PHASE|BackOff|NotReady|Err|Stalled|Unable"
           + " to apply|Succeeded|Pending|Install|NAME|Conditions:|API Version|Control"
           + " Plane|Upgradeable|in progress|recommended/|is not ready")
          .split("\\|");

  private static final Pattern JUDGED_KIND =
      Pattern.compile(
          String.join(
              "|",
              "[kK]ind" + VALUE + "(?i:" + KINDS + ")(?:List)?" + END,
              "[tT]ype" + VALUE + "(?:" + OLM_FAILURES + ")" + END,
              "\"(?:locator|clusteroperator)\\\\*+\"\\s*+:",
              "clusteroperator/\\S++ (?:condition/|changed \\w++ to )",
              "clusteroperator/\\S++ changed: \\w++ changed from ",
              "alertname" + VALUE + "ClusterOperator",
              "^ClusterOperator(?:Down|Degraded)\\s{2,}+\\d",
              PREFIX
                  + "clusteroperators/\\S++ (?:is|became|is still) (?:unavailable|(?:progressing,?"
                  + " (?:and )?)?degraded)",
              "[,;]\"?" + BAD.formatted("\"?[,;]\"?"),
              PREFIX + "(?:Failing=True|ReleaseAccepted=False)\\s*+(?::|$)",
              PREFIX
                  + "(?:An upgrade is in progress\\. )?(?:Unable to apply \\d\\S*+ |Error while"
                  + " reconciling \\d)",
              PREFIX + "Assessment:\\s++(?:Stalled|Degraded)",
              PREFIX + "Operator (?:Health|Status):.*(?:[1-9]\\d*+ Unavailable|degraded)"));

  private static final Pattern CONDITION_TYPE =
      Pattern.compile("[tT]ype" + VALUE + "(?:Available|Degraded|Failing|Progressing)" + END);

  private static final Pattern FAILURE =
      Pattern.compile(
          String.join(
              "|",
              PREFIX
                  + "(?:\\S++\\s++)?"
                  + BAD.formatted(VALUE)
                  + QUOTE
                  + "\\s*+(?:[(,;:|}]|[A-Z]|\\w++=|$)",
              "[,;\\t|{\"]\\s?" + BAD.formatted(VALUE) + QUOTE + "(?:[,;\\t|}]|$)",
              "(?:^|\\s\\s|[,;\\t|\"])" + BAD.formatted(GAP),
              "^\\s*+\\S++(?:\\s++\\S++){0,2}?\\s++" + BAD.formatted("\\s++") + "\\s*+$",
              "^\\s*+[a-z][a-z0-9.-]*+ " + BAD.formatted(" ") + " [A-Z][a-z]++[A-Z_]",
              "[pP]hase" + VALUE + "Failed" + END,
              "\\S%1$s(?:Failed|Error|NotReady\\S*+|\\S*BackOff|ErrImagePull)(?:%1$s|\\s*+$)"
                  .formatted(GAP),
              "\\S\\.v\\d\\S*+\\s.*\\bFailed\\s*+$"));

  private static final Pattern STATUSES =
      Pattern.compile(
          "\\b(?:%1$s\\W++%1$s\\W++%1$s\\b|(?i:%1$s%2$s%1$s%2$s%1$s)(?=%2$s\\d++[smhd]))"
              .formatted(STATUS, GAP));

  private static final Pattern READABLE =
      Pattern.compile(
          String.join(
              "|",
              "AVAILABLE\\W++(?:PROGRESSING|DEGRADED)|DISPLAY\\s++VERSION",
              "^\\W*+(?:[A-Z]++\\s++){0,2}?NAME\\s.*\\b(?:READY|STATUS|STATE|PHASE|HEALTH|APPROVED|COMPLETIONS|DISRUPTIONS)\\b",
              "^\\W*+(?:Conditions:\\s*+$|API Version:\\s)",
              "\\s" + STATUS + "\\s++" + STATUS + "\\s++\\d",
              "[lL]ast ?Transition ?Time\\W{0,2}:",
              "\\S\\.v\\d\\S*+\\s.*\\s(?:" + String.join("|", Names.PHASES) + ")\\s*+$",
              "(?:Normal|Warning)\\s++\\w++\\s++clusterserviceversion/",
              "clusteroperator/\\S++ (?:versions: |diff \\{|version )",
              "clusterversion/(?:version|cluster) ",
              PREFIX
                  + "(?:Control Plane =|Cluster version is"
                  + " \\d|Upgradeable=False\\s*+$|recommended/\\S++=)",
              "An up(?:grade|date) is in progress[. ]|Cluster Operator \\S++ is"
                  + " (?:degraded|unavailable)",
              "\\s(?:Error|Warning)\\s++Update S\\w++\\s",
              "Status for (?:clusteroperator/|operator )",
              "Cluster operator \\S++ \\w++ is " + STATUS + " with ",
              "failed to initialize the cluster: ",
              PREFIX + "(?:clusteroperator/\\S++ is |ClusterVersion: )"));

  private EvidenceDetector() {}

  /** Whether a line shows an object of a kind that is judged, or a record of one. */
  public static boolean showsJudgedKind(String line) {
    return hasKeyword(line) && JUDGED_KIND.matcher(line).find();
  }

  /** Whether a line shows a failure, or a condition that may be one, of an object of any kind. */
  public static boolean showsFailure(String line) {
    return (hasKeyword(line) && FAILURE.matcher(line).find())
        || CONDITION_TYPE.matcher(line).find();
  }

  /** Whether a line has a row's three statuses, and not those of an operator or a pool at rest. */
  public static boolean isUnhealthyRow(String line) {
    Matcher found = STATUSES.matcher(line);
    return found.find() && !found.group().matches("(?i)True\\W++False\\W++False");
  }

  /** Whether a line is worth giving to the readers of pasted text. */
  public static boolean mayBeEvidence(String line) {
    return hasKeyword(line)
        && (showsJudgedKind(line)
            || showsFailure(line)
            || STATUSES.matcher(line).find()
            || READABLE.matcher(line).find());
  }

  /** Records an unread line as not understood. Returns false if it looks like prose. */
  public static boolean reportUnread(String line, int number, EvidenceBuilder builder) {
    if (showsJudgedKind(line)) {
      String cause = "this line may be evidence and cannot be read: " + excerpt(line);
      String remedy = "Give the output of oc get -o yaml, with nothing before its lines";
      builder.notUnderstood(Reason.UNREAD, number, cause + ". " + remedy);
    } else if (isUnhealthyRow(line)) {
      builder.notUnderstood(
          Reason.LOST_ROW,
          number,
          "this row is not that of a healthy object, and its name or its columns cannot be read");
    } else if (showsFailure(line)) {
      builder.notUnderstood(
          Reason.NOT_JUDGED,
          number,
          "this line may show a failure, and was not judged: " + excerpt(line));
    } else {
      return false;
    }
    return true;
  }

  private static String excerpt(String line) {
    return "'" + StringUtils.abbreviate(line.strip(), 100) + "'";
  }

  private static boolean hasKeyword(String line) {
    for (String word : KEYWORDS) {
      if (line.contains(word)) {
        return true;
      }
    }
    return false;
  }
}
