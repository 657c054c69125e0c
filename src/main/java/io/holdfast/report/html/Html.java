package io.holdfast.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;

/** Writes a page as one file, which may run its own script and styles and load nothing. */
public final class Html {
  private static final String TEMPLATES = "io.holdfast.report.templates";
  private static final List<String> COMMON_SCRIPTS = List.of("dom.js", "print.js");
  private static final List<String> TIMELINE_SCRIPTS =
      List.of(
          "model.js",
          "words.js",
          "view.js",
          "paint.js",
          "details.js",
          "lanes.js",
          "chart.js",
          "controls.js");
  private static final List<String> HEAT_MAP_SCRIPTS = List.of("heat-map.js");

  private Html() {}

  public static void write(Page page, Writer out) throws IOException {
    String styles = resource("page.css");
    List<String> scripts = new ArrayList<>(COMMON_SCRIPTS);
    if (page.has(Page.Timeline.class)) {
      styles += resource("timeline.css");
      scripts.addAll(TIMELINE_SCRIPTS);
    }
    if (page.has(Page.Runs.class)) {
      styles += resource("fleet.css");
      scripts.addAll(HEAT_MAP_SCRIPTS);
    }
    StringBuilder script = new StringBuilder();
    for (String name : scripts) {
      // The page joins the source's modules into one, so imports and exports are removed.
      script.append(resource(name).replaceAll("(?m)^import [^;]*+;\n|^export ", ""));
    }
    String policy =
        "default-src 'none'; img-src data:; style-src %s; script-src %s"
            .formatted(digest(styles), digest(script.toString()));
    StringOutput html = new StringOutput();
    Map<String, Object> parameters =
        Map.of("page", page, "policy", policy, "styles", styles, "script", script.toString());
    TemplateEngine.createPrecompiled(null, ContentType.Html, null, TEMPLATES)
        .render("page.jte", parameters, html);
    out.write(html.toString());
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Html.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String digest(String text) {
    return "'sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(text)) + "'";
  }
}
