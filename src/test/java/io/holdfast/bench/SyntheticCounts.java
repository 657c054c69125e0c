package io.holdfast.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A synthetic table in which operators progress in turn, at times more than three at once. */
final class SyntheticCounts {

  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

  private SyntheticCounts() {}

  static Path write(Path file, int subjects, int changes) throws IOException {
    Random random = new Random(1);
    List<String> rows = new ArrayList<>(List.of("subject,signal,value,at"));
    for (int subject = 0; subject < subjects; subject++) {
      rows.add(row(subject, "False", 0));
    }
    for (int episode = 0; episode < changes / 2; episode++) {
      int from = 10 + 10 * episode;
      rows.add(row(episode % subjects, "True", from));
      rows.add(row(episode % subjects, "False", from + 5 + random.nextInt(40)));
    }
    return Files.write(file, rows);
  }

  private static String row(int subject, String status, int second) {
    return "operator-" + subject + ",Progressing," + status + "," + START.plusSeconds(second);
  }
}
