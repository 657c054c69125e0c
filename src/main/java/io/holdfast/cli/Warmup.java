package io.holdfast.cli;

import java.io.IOException;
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
    Main.prepare();
    for (String sample :
        List.of("build-log", "packageserver-blip", "olm-disruption-before", "must-gather")) {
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
  }

  private static void run(String... args) {
    Main.run(Console.silent(), args);
  }
}
