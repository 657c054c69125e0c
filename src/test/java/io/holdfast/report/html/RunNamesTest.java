package io.holdfast.report.html;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ci/aws/build-log.txt.gz ci/gcp/build-log.txt.gz   | aws gcp
          old/1/log.txt new/1/log.txt new/2/log.txt         | old/1 new/1 2
          ci/aws/log.txt ci/gcp/log.txt dump.tar            | aws/log.txt gcp/log.txt dump.tar
          run x/run                                         | run x/run
          gs://b/logs/job/41 gs://b/logs/job/42             | 41 42
          periodic-ci-openshift-release-4.20-aws periodic-ci-openshift-release-4.20-gcp | ...-aws ...-gcp
          only/one                                          | one
          """)
  void aNameIsWhatTellsARunApart(String paths, String names) {
    assertEquals(names, String.join(" ", RunNames.of(List.of(paths.split(" ", -1)))));
  }
}
