package io.holdfast.read.paste;

import io.holdfast.read.objects.ObjectReader;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A command line in a paste, which describes the output below it. Parts that it omits are empty.
 */
record OcCommand(
    Optional<Kind> kind,
    String name,
    String namespace,
    String condition,
    boolean mayWatch,
    boolean printsObjects) {

  static final OcCommand NONE = new OcCommand(Optional.empty(), "", "", "", true, false);

  private static final String PROGRAM =
      "(?:\\S{0,80}/)?(?:oc|kubectl|omc|omg|k|jq|watch)(?:\\.exe)? ";
  private static final Pattern ONLY_PROGRAM = Pattern.compile(PROGRAM);
  private static final Pattern PROMPTED =
      Pattern.compile(
          " {0,3}(?:(?:\\S[^$#%❯]{0,100})?[$#%>❯] ?|[~+➜→] ++(?:\\S++ ++)??|Every [\\d.]++s: |)("
              + PROGRAM
              + "(?:get|describe|logs|adm|events|oc|-|').*+)");
  private static final Pattern MENTIONED =
      Pattern.compile("[A-Z][^:`]{0,200}+`((?:oc|kubectl) (?:get|describe) [^`]++)`[^`]{0,80}+");
  private static final Pattern OTHER =
      Pattern.compile(
          " {0,3}(?:\\$|❯|(?:\\[[^\\]]++\\]|[\\w.-]++@[^$#%]{1,100}+|(?:ba)?sh-[\\d.]++) ?[$#%])(?:"
              + " .*+)?");
  private static final Pattern NAMESPACE =
      Pattern.compile(" (?:-n[ =]?|--namespace[ =])(" + ResourceNames.NAME + ")");
  private static final Pattern OPTION =
      Pattern.compile(
          " (?:(?:-[olL]|--(?:output|context|kubeconfig|selector|field-selector|sort-by))"
              + " \\S++|-\\S++)");
  private static final Pattern TARGET =
      Pattern.compile(
          " (?:get|describe) ++([\\w.-]++)(?:[ /]++("
              + ResourceNames.NAME
              + "))?(?![\\w,])( [a-z])?");
  private static final Pattern WATCH = Pattern.compile(" (?:-A?wA?|--watch|--watch-only)\\b");
  private static final Pattern OBJECTS =
      Pattern.compile(" describe | (?:-o|--output)[ =]?['\"]?(?:k?yaml|json)|jq ");
  private static final Pattern CONDITION = Pattern.compile("\\.type ?== ?\\\\?\"(\\w++)");

  /** Null if the line is no command. */
  static @Nullable OcCommand parse(String line) {
    if (!StringUtils.containsAny(line, "$#%>❯~+➜→`") && !mayNameProgram(line)) {
      return null;
    }
    Matcher found = PROMPTED.matcher(line);
    if (!found.matches() && !found.usePattern(MENTIONED).matches()) {
      return OTHER.matcher(line).matches() ? NONE : null;
    }
    String arguments = found.group(1);
    Matcher target =
        TARGET.matcher(OPTION.matcher(NAMESPACE.matcher(arguments).replaceAll("")).replaceAll(""));
    boolean targeted = target.find();
    return new OcCommand(
        targeted
            ? ResourceNames.anyKind(target.group(1))
            : arguments.contains("clusteroperators")
                ? Optional.of(Kind.CLUSTER_OPERATOR)
                : Optional.empty(),
        targeted && target.group(3) == null ? Objects.toString(target.group(2), "") : "",
        first(NAMESPACE, arguments),
        first(CONDITION, arguments),
        WATCH.matcher(arguments).find(),
        OBJECTS.matcher(arguments).find());
  }

  /** What the command still says once its first object has been read. */
  OcCommand forNextObject() {
    return new OcCommand(
        kind.filter(known -> known.info().ownReader() || name.isEmpty()),
        "",
        namespace,
        "",
        mayWatch,
        printsObjects);
  }

  /** The one object that it asks for. */
  Optional<Subject> subject() {
    return kind.filter(known -> !name.isEmpty() || known.info().onlyName() != null)
        .map(known -> ObjectReader.subject(known, namespace, name));
  }

  /**
   * Whether a line that has no prompt may begin with a program, which is quicker to test than the
   * patterns.
   */
  private static boolean mayNameProgram(String line) {
    String bare = line.stripLeading();
    int end = bare.indexOf(' ');
    return end > 0
        && (bare.startsWith("Every ") || ONLY_PROGRAM.matcher(bare).region(0, end + 1).matches());
  }

  private static String first(Pattern pattern, String text) {
    Matcher found = pattern.matcher(text);
    return found.find() ? found.group(1) : "";
  }
}
