package io.holdfast.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * Runs the usual commands on the samples in the jar. The launcher records which classes they load,
 * and builds its class-data archive from that list.
 */
public final class Warmup {
  private static final String SAMPLES = "samples/";

  /** Most logs that are checked end like this, and the sample does not. */
  private static final String FAILED_JOB =
"""
\u001b[36mINFO\u001b[0m[2026-03-01T11:01:00Z] Logs for container test in pod e2e-test:
Failing tests:

[sig-apps] a synthetic test

error: 1 fail, 29 pass, 3 skip (1h0m0s)
INFO[2026-03-01T11:01:00Z] Step e2e-test failed after 1h1m0s.
ERRO[2026-03-01T11:02:00Z] Some steps failed:
  * could not run steps: step e2e failed: "e2e" test steps failed: "e2e" pod "e2e-test" failed: could not watch pod: the pod ns/e2e-test failed after 1h1m0s (failed containers: test)
""";

  private Warmup() {}

  /** The arguments are the jar, and an empty folder to work in. */
  public static void main(String[] args) throws IOException {
    Path work = Path.of(args[1]);
    Path packed = work.resolve("dump.tar.gz");
    try (JarFile jar = new JarFile(args[0]);
        TarArchiveOutputStream tar =
            new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(packed)))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().startsWith(SAMPLES) && !entry.isDirectory()) {
          Path file = work.resolve(entry.getName());
          Files.createDirectories(file.getParent());
          Files.copy(jar.getInputStream(entry), file);
          if (file.startsWith(work.resolve(SAMPLES + "must-gather"))) {
            tar.putArchiveEntry(tar.createArchiveEntry(file, entry.getName()));
            Files.copy(file, tar);
            tar.closeArchiveEntry();
          }
        }
      }
    }
    String samples = work.resolve(SAMPLES) + "/";
    Path log = work.resolve("build-log.txt.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(log))) {
      Files.copy(Path.of(samples, "build-log", "build-log.txt"), out);
      out.write(FAILED_JOB.getBytes(StandardCharsets.UTF_8));
    }
    Main.prepare();
    run("check", log.toString());
    for (String sample :
        List.of(
            "build-log",
            "packageserver-blip",
            "olm-disruption-before",
            "kubernetes-upgrade",
            "must-gather")) {
      run("check", samples + sample);
    }
    String junit = work + "/junit.xml";
    String page = work + "/page.html";
    run("check", packed.toString(), "--format", "json", "--report", junit, "--report", page);
    run("explain", samples + "must-gather");
    run("timeline", samples + "build-log");
    run(
        "fleet",
        samples + "packageserver-blip",
        samples + "build-log",
        "--available-inertia",
        "30s");
    // This one starts and ends as a real process does. It exits 0.
    Main.main(new String[] {"check", samples + "clean-upgrade"});
  }

  private static void run(String... args) {
    Main.run(Console.silent(), args);
  }
}
