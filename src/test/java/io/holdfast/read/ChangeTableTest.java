package io.holdfast.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeTableTest extends InScratch {
  private Run timeline(String table, String... options) {
    return Run.timeline(write("changes.csv", table), List.of(options));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-14T15:04:05Z",
        "2026-03-14 15:04:05",
        "2026-03-14 16:04:05+01:00",
        "2026-03-14 16:04:05 +0100",
        "2026/03/14 15:04:05",
        "14.03.2026 15:04:05",
        "14/03/2026 15:04:05",
        "3/14/26 3:04:05 PM",
        "14-Mar-26 15:04:05",
        "Sat, 14 March 2026 15:04:05 GMT",
        "March 14th, 2026 3:04:05 pm",
        "46095.627835648",
        "1773500645"
      })
  void commonTimeFormatsAreRead(String time) {
    assertEquals(
        "2026-03-14T15:04:05Z",
        timeline("time;operator;condition;status\n" + time + ";dns;Degraded;True\n")
            .changes("dns", "Degraded")
            .get(0)
            .get("at")
            .asText());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "subject,signal,value,at|dns,Available,False,2026-03-01T10:00:00Z|dns,Available,True,2026-03-01T10:01:00Z",
        "Upgrade log;;;||STATUS;Time (UTC);Condition;Operator|FALSE;01.03.2026"
            + " 10:00;available;DNS|;;;|TRUE;01.03.2026 10:01;available;dns|a note;;;",
        "sep=,|\"Operator\",\"Date\",\"Time\",\"Status\"|co/dns,2026-03-01,10:01,Available=True|co/dns,2026-03-01,10:00,Available=False",
        "When\tName\tAvailable\tDegraded\tRemark|2026-03-01 10:00\tdns\tfalse\t"
            + "\t\"two|lines\"|2026-03-01 10:01\tdns\ttrue\tfalse\t",
        "time,operator,type,status|Mar 01 10:00:00,dns,Available,False|Mar 01"
            + " 10:01:00,dns,Available,True",
        "time,operator,type,status|10:00,dns,Available.,False|10:01,dns,Ａｖａｉｌａｂｌｅ,True",
        "time,operator,type,status|23:59:30,dns,Available,False|00:00:30,dns,Available,True",
        "time,operator,type,status|Dec 31 23:59:30,dns,Available,False|Jan 01"
            + " 00:00:30,dns,Available,True"
      })
  void anOutageReadsTheSameInEveryLayout(String rows) {
    Run run = Run.check(write("changes.csv", rows.replace("|", "\r\n")));
    assertEquals(1, run.exit(), run.err());
    assertEquals(60, run.violation("co-available", "dns").get("seconds").asInt());
  }

  @Test
  void anAmbiguousDateIsNotGuessed() {
    String table = "time,operator,type,status\n01/02/2026 10:00,dns,Degraded,True\n";
    Run run = timeline(table);
    assertEquals(2, run.exit());
    assertTrue(
        run.err().contains("changes.csv:2: the date in '01/02/2026 10:00' is ambiguous")
            && run.err().contains("--date-order"),
        run.err());
    assertTrue(timeline(table, "--date-order", "dmy").out().contains("2026-02-01T10:00"));
    assertTrue(
        timeline(table + "01/13/2026 10:00,dns,Degraded,False\n")
            .out()
            .contains("2026-01-02T10:00"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "soon,dns,Degraded,True|'soon' is not a time",
        "10:00,dns,Degraded,maybe|'maybe' is not a value",
        "10:00,secret/x,Degraded,True|'secret/x' is not a subject",
        "10:00,dns,Degr|the last row is cut short"
      },
      quoteCharacter = '"')
  void aBadRowIsReported(String row, String cause) {
    Run run = timeline("time,operator,type,status\n\n09:00,dns,Degraded,False\n" + row);
    assertEquals(2, run.exit());
    assertTrue(run.err().contains("changes.csv:4: " + cause), run.err());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "clean-upgrade",
        "packageserver-blip",
        "must-gather",
        "olm-loop-before",
        "olmv1-success-before"
      })
  void anExportedTableGivesTheSameFailures(String sample) {
    Run original = Run.check("samples/" + sample);
    Run again =
        Run.check(
            write("saved.csv", Run.of("timeline", "samples/" + sample, "--format", "csv").out()));
    assertEquals(
        List.of(original.exit(), original.subjects("fail")),
        List.of(again.exit(), again.subjects("fail")),
        again.err());
  }

  @Test
  void aCsvPhaseLoopIsJudgedFromATableAlone() {
    String rows =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    "2026-03-01 10:0"
                        + i
                        + ",csv/ns/w.v1,phase,"
                        + (i % 2 == 0 ? "Installing" : "Failed")
                        + "\n")
            .collect(Collectors.joining());
    assertEquals(
        "fail",
        Run.check(write("loop.csv", "time,subject,signal,value\n" + rows))
            .verdict("csv-no-hot-loop", "w.v1"));
  }

  @Test
  void thePhasesOfACsvGetTheYearThatIsGiven() {
    Path table =
        write(
            "a.csv",
            """
            time,subject,signal,value
            Mar 01 10:00,csv/ns/w.v1,phase,Installing
            Mar 01 10:01,csv/ns/w.v1,phase,Failed
            """);
    assertEquals(
        "2026-03-01T10:01:00Z",
        Run.timeline(table, "--year", 2026).changes("w.v1", "phase").get(1).get("at").asText());
  }
}
