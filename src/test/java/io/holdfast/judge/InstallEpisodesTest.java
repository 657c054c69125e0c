package io.holdfast.judge;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The install ends at 08:00, and the upgrade runs from 10:00 to 11:00. A table proves no pass. */
class InstallEpisodesTest extends InScratch {
  @ParameterizedTest
  @CsvSource({"09:00, unknown", "10:30, fail"})
  void anEpisodeFromTheInstallCountsIfItLastsIntoAnUpgrade(String end, String verdict) {
    Path version =
        write(
            "cv.yaml",
            """
            kind: ClusterVersion
            metadata: {name: version}
            status:
              conditions: [{type: Progressing, status: 'False', lastTransitionTime: '2026-03-01T11:00:00Z'}]
              history:
              - {state: Completed, version: 4.21.0, startedTime: '2026-03-01T10:00:00Z', completionTime: '2026-03-01T11:00:00Z'}
              - {state: Completed, version: 4.20.1, startedTime: '2026-03-01T07:00:00Z', completionTime: '2026-03-01T08:00:00Z'}
            """);
    Path changes =
        write(
            "changes.csv",
            "time,operator,type,status\n2026-03-01T07:30:00Z,dns,Degraded,True\n2026-03-01T"
                + end
                + ":00Z,dns,Degraded,False\n2026-03-01T11:00:00Z,dns,Available,True\n");
    assertEquals(
        verdict,
        Run.check(
                version, changes, "--rules", ruleFile("for: {names: [dns]}, never: Degraded=True"))
            .verdict("r", "dns"));
  }
}
