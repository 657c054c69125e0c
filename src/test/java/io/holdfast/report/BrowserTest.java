package io.holdfast.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Browser;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.FakeStorage;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.ProwStep;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** Drives the HTML reports in Chromium. */
class BrowserTest extends InScratch {
  private static final String BLIP = "samples/packageserver-blip";
  private static final String LANE = "operator-lifecycle-manager-packageserver";
  private static Browser browser;

  @BeforeAll
  static void start() {
    browser = new Browser();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void noErrorAndNoRequest() {
    assertEquals(List.of(), browser.consoleMessagesAndRequests());
  }

  private String open(Object... command) {
    String address =
        write("page.html", Run.of(List.of(command), "--format", "html").out()).toUri().toString();
    browser.open(address);
    return address;
  }

  /** Opens the page of a check, and returns its JSON. */
  private Run openCheck(Object... arguments) {
    Path page = folder.resolve("page.html");
    Run json = Run.check(List.of(arguments), "--report", page);
    browser.open(page.toUri().toString());
    return json;
  }

  private static String panel() {
    return browser.one("#details").getText();
  }

  private static void assertHas(String text, String... parts) {
    Stream.of(parts)
        .forEach(part -> assertTrue(text.contains(part), () -> part + " is not in:\n" + text));
  }

  private static void clickFinding(String text) {
    browser.all("#findings summary a").stream()
        .filter(link -> link.getText().contains(text))
        .findFirst()
        .orElseThrow()
        .click();
  }

  private static String range() {
    return browser.one("#range").getText();
  }

  private static List<String> lanes() {
    return ((List<?>)
            browser.run(
                "return [...document.querySelectorAll('.lane .name')].map((name) =>"
                    + " name.innerText)"))
        .stream().map(name -> name.toString().replace('\n', ' ')).toList();
  }

  /** How many pixel columns of the first lane have the colour of a CSS variable. */
  private static long columns(String colour) {
    return (Long)
        browser.driver.executeScript(
            """
            const canvas = document.querySelector(".lane canvas");
            const wanted = getComputedStyle(document.documentElement).getPropertyValue(arguments[0]).trim();
            const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
            copy.drawImage(canvas, 0, 0);
            const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
            const found = new Set();
            for (let i = 0; i < data.length; i += 4) {
              const near = [0, 1, 2].every((c) => Math.abs(data[i + c] - parseInt(wanted.substr(1 + 2 * c, 2), 16)) < 12);
              if (near && data[i + 3] > 100) found.add((i / 4) % canvas.width);
            }
            return found.size;
            """,
            colour);
  }

  private static void showOnly(String address, String subject) {
    browser.open(address + "#filter=" + subject);
  }

  @Test
  void clickingAnIncidentZoomsAndTheViewCanBeShared() throws InterruptedException {
    open("check", BLIP);
    assertTrue(browser.one("h1").getText().startsWith("FAIL"));
    assertEquals(List.of("ClusterVersion", "config-operator", "etcd"), lanes().subList(0, 3));
    browser.one(".finding a").click();
    browser.await("the zoom", () -> range().equals("2026-03-01 10:46:31 to 10:48:45 UTC (2m14s)"));
    String details = browser.one("#details").getText();
    Stream.of(
            "co-quiet-during-mco",
            "True for 14s",
            "Working toward",
            "master-1 was draining",
            ".json:114")
        .forEach(text -> assertTrue(details.contains(text), details));
    browser.one("#zoom-in").click();
    assertTrue(range().endsWith("(1m7s)"), range());
    browser.one("#filter").sendKeys("packageserver, etcd");
    assertEquals(List.of("etcd", LANE), lanes());
    browser.await("the fragment", () -> browser.driver.getCurrentUrl().contains("etcd"));
    String shown = range();
    browser.open(browser.driver.getCurrentUrl());
    assertEquals(
        List.of(shown, List.of("etcd", LANE), details),
        List.of(range(), lanes(), browser.one("#details").getText()));
  }

  @Test
  void theKeysAndThePointerMoveTheView() throws InterruptedException {
    showOnly(open("check", BLIP), "packageserver");
    String start = range();
    WebElement lane = browser.one(".lane");
    for (int i = 0; i < 10 && browser.all("#details .mark").isEmpty(); i++) {
      lane.sendKeys(Keys.ARROW_RIGHT);
    }
    assertTrue(browser.one("#details").getText().contains("at 2026-03-01 10:47:31"));
    lane.sendKeys("+", "+");
    String zoomed = range();
    assertNotEquals(start, zoomed);
    new Actions(browser.driver).dragAndDropBy(browser.one(".lane canvas"), 100, 0).perform();
    browser.await("the pan", () -> range().compareTo(zoomed) < 0);
    lane.sendKeys("0", Keys.ESCAPE);
    assertEquals(start, range());
    assertEquals(List.of(), browser.all("#details"));
    browser.one(".lane canvas").click();
    assertTrue(browser.one("#details").getText().contains("at 2026-03-01 10:3"));
  }

  @Test
  void aBlipIsVisibleInLightAndDarkAndUnknownTimeIsHatched() throws InterruptedException {
    String run =
        write(
                "in.json",
                FakeMonitor.upgrade()
                    .abnormalSpan("etcd", "Progressing=True", "Blip", "70m", "70m1s")
                    .intervals('C'))
            .toString();
    for (String scheme : List.of("dark", "light")) {
      browser.driver.executeCdpCommand(
          "Emulation.setEmulatedMedia",
          Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
      showOnly(open("check", run), "etcd");
      browser.await(
          "the blip and its mark", () -> columns("--busy") >= 2 && columns("--down") >= 8);
      assertEquals(
          scheme.equals("light"),
          browser.one("body").getCssValue("background-color").contains("255, 255, 255"));
    }
    assertEquals(0, columns("--hatch"));
    showOnly(open("check", run, "--no-assume"), "etcd");
    browser.await("the hatching", () -> columns("--hatch") > 100);
  }

  @Test
  void incidentsNeedNoScript() {
    browser.driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      open("check", BLIP);
      assertTrue(browser.one("#findings").getText().contains("Working toward"));
      assertEquals(List.of(), lanes());
    } finally {
      browser.driver.executeCdpCommand(
          "Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }
  }

  @Test
  void markupIsEscaped() throws InterruptedException {
    String markup = "</pre></script><img src=x onerror=alert(1)>]]>";
    open(
        "check",
        write(
            "in.json",
            FakeMonitor.upgrade()
                .change("etcd", "Degraded=True", "<b>", markup + "\u202e", "20m")
                .intervals('C')));
    browser.one(".finding a").click();
    browser.await(
        "the details", () -> browser.one("#details").getText().contains(markup + "\\u202e"));
    assertTrue(browser.one("#findings").getText().contains(markup));
    assertEquals(List.of(), browser.all("img"));
  }

  @Test
  void aTimelineAroundAMomentOpensWithWhatWasGoingOn() {
    open("timeline", BLIP, "--around", "10:47:35", "--within", "1m");
    assertHas(browser.one("main section").getText(), "At 2026-03-01 10:47:35", LANE);
    assertTrue(lanes().contains(LANE) && !lanes().contains("etcd"), lanes().toString());
  }

  @Test
  void anInvalidFragmentGivesTheStartView() {
    String address = open("timeline", BLIP);
    String start = range();
    browser.open(address + "#from=x&to=%&show=no&lane=<b>&at=&after=1");
    assertEquals(start, range());
  }

  @Test
  void aReplayShowsBeforeOverAfterAndASweepAsAPlot() {
    open(
        "replay",
        write(
            "in.json",
            FakeMonitor.upgrade()
                .abnormalSpan("etcd", "Available=False", "Down", "20m", "20m20s")
                .intervals('C')),
        "--available-inertia",
        "0s,30s",
        "--only",
        "co-available",
        "--subject",
        "etcd");
    assertTrue(browser.one("svg").getText().contains("20s"));
    assertEquals(List.of("etcd"), lanes());
    browser.one("#scenario option:last-child").click();
    List<String> both = List.of("etcd as recorded", "etcd what-if: available-inertia 30s");
    assertEquals(both, lanes());
    assertEquals(1, browser.all(".lane.marked").size());
    browser.one("#filter").sendKeys("etc");
    browser.one(".finding a").click();
    assertEquals(
        List.of(both, "etc"), List.of(lanes(), browser.one("#filter").getDomProperty("value")));
    browser.one(".lane.before").sendKeys(Keys.ARROW_DOWN);
    assertHas(
        panel(), "What-if: with available-inertia 30s", "Available: the episode of 20s is removed");
    assertFalse(panel().contains("co-available"), panel());
  }

  private static WebElement cell(String subject, int run) {
    return browser.all("tr[data-subject$='/" + subject + "'] td").get(run);
  }

  @Test
  void aFleetsCellLeadsToItsFindingByPointerAndByKeyboard() {
    FakeMonitor down =
        FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "NoPods", "20m", "21m");
    write("runs/a-good/artifacts/intervals.json", FakeMonitor.upgrade().intervals('C'));
    write("runs/b-cut/artifacts/intervals.json", down.intervals('C').substring(0, 900));
    write("runs/c-down/artifacts/intervals.json", down.intervals('C'));
    write(
        "runs/c-down/prowjob.json",
        "{\"kind\": \"ProwJob\", \"status\": {\"url\":"
            + " \"https://prow.example/view/gs/results/logs/e2e/42\"}}");
    write(
        "runs/d-down/artifacts/intervals.json",
        FakeMonitor.upgrade()
            .abnormalSpan("dns", "Available=False", "NoPods", "30m", "33m")
            .intervals('C'));
    open("fleet", folder.resolve("runs"), "--only", "co-available");
    assertHas(browser.one("#notices").getText(), "b-cut");
    assertHas(browser.one(".group").getText(), "2 runs", "dns", "NoPods", "c-down", "d-down");
    assertEquals(
        List.of("c-down", "d-down", "b-cut", "a-good"),
        browser.all(".grid thead a").stream().map(WebElement::getText).toList());
    assertEquals(
        List.of("fail", "fail", "damaged", "assumed"),
        IntStream.range(0, 4).mapToObj(run -> cell("dns", run).getDomAttribute("class")).toList());
    cell("etcd", 0).click();
    assertHas(panel(), "pass, partly assumed clusteroperator/etcd in", "failed: dns");
    cell("dns", 0).click();
    assertHas(
        panel(),
        "fail clusteroperator/dns in",
        "c-down",
        "Available=False for 1m",
        "NoPods",
        "co-available");
    assertEquals(
        "https://prow.ci.openshift.org/view/gs/results/logs/e2e/42",
        browser.one("#details h3 a").getDomAttribute("href"));
    new Actions(browser.driver).sendKeys(Keys.ESCAPE).perform();
    assertEquals(List.of(), browser.all("#details"));
    new Actions(browser.driver).sendKeys(Keys.ARROW_RIGHT, Keys.ENTER).perform();
    String second = panel();
    assertHas(second, "d-down", "Available=False for 3m");
    browser.open(browser.driver.getCurrentUrl());
    assertEquals(second, panel());
  }

  @Test
  void aFleetOfSavedResultsLeavesOutNoFailedRun() throws IOException {
    String saved = Files.readString(Path.of("src/test/resources/stored/fleet-1.run.json"));
    for (int i = 0; i < 90; i++) {
      write(
          "saved/" + i + ".run.json",
          saved.replaceFirst(
              "\"name\":\"[^\"]*\"", "\"name\":\"gs://results/logs/e2e/" + (100 + i) + "\""));
    }
    open("fleet", folder.resolve("saved"));
    assertEquals(
        List.of(90L, 90L),
        browser.run(
            "return ['.run .verdict.fail ~ a[rel]', '.grid thead a'].map((all) =>"
                + " document.querySelectorAll(all).length)"));
    cell("insights", 1).click();
    assertHas(panel(), "e2e/101", "broke co-", "saved without its findings", "Open in Prow");
  }

  @Test
  void everyFindingOfEverySampleAgreesWithTheJson() throws IOException {
    int findings = 0;
    try (Stream<Path> samples = Files.list(Path.of("samples"))) {
      for (Path sample : samples.filter(Files::isDirectory).sorted().toList()) {
        findings += PanelCheck.compare(browser, openCheck(sample));
      }
    }
    assertTrue(findings > 10);
  }

  @Test
  void everyFindingOfEveryRealRecordingAgreesWithTheJson() throws IOException {
    int findings = 0;
    for (List<Path> recording : realRecordings()) {
      Path page = folder.resolve("page.html");
      Run json = Run.check(recording, "--report", page);
      if (!json.out().isEmpty() && !json.json().findValues("openEnd").isEmpty()) {
        browser.open(page.toUri().toString());
        assertEquals(List.of(), browser.consoleMessagesAndRequests(), recording.toString());
        findings += PanelCheck.compare(browser, json);
      }
    }
    assertTrue(findings > 150, findings + " findings");
  }

  private static List<List<Path>> realRecordings() throws IOException {
    List<List<Path>> recordings = new ArrayList<>();
    for (String parent :
        List.of("ci", "jobs", "pastes", "controllers", "more", "cluster/must-gather")) {
      try (Stream<Path> children = Files.list(Shared.path("data/" + parent))) {
        children
            .filter(child -> !child.toString().matches(".*(README.md|\\.tsv)"))
            .sorted()
            .forEach(child -> recordings.add(List.of(child)));
      }
    }
    try (Stream<Path> files = Files.list(Shared.path("data/cluster/oc-upgrade-status"))) {
      recordings.addAll(
          files
              .sorted()
              .collect(
                  Collectors.groupingBy(
                      file ->
                          file.toString()
                              .replaceFirst("-(co|cv|mcp|node|mco-deployment).yaml$", ""),
                      TreeMap::new,
                      Collectors.toList()))
              .values());
    }
    recordings.add(List.of(Shared.path("data/cluster/insights-sample")));
    return recordings;
  }

  @Test
  void aRuleThatCountsSubjectsHasALaneAndAPanel() throws IOException {
    assertTrue(
        PanelCheck.compare(browser, openCheck(BLIP, "--assert", "count(Progressing=True) <= 1"))
            > 0);
    assertHas(panel(), "clusteroperator/*", "2 operators at once", "subjects");
  }

  @Test
  void aCheckLeadsWithItsCauseAndAnExplanationWithItsChain() {
    open("check", "samples/must-gather");
    assertHas(
        browser.one("h1 + #answer").getText(), "node master-1 cannot be drained", "oc logs", "Fix");
    assertTrue(browser.one(".finding dl").isDisplayed());
    assertTrue(
        lanes().contains("node master-1") && !lanes().contains("node master-0"),
        lanes().toString());
    browser.one(".fold").click();
    assertTrue(lanes().contains("node master-0"), lanes().toString());
    open("explain", "samples/must-gather");
    assertEquals(
        List.of("the upgrade", "machine-config", "pool master", "node master-1"),
        browser.all(".chain b").stream().limit(4).map(WebElement::getText).toList());
    assertHas(browser.one("svg").getText(), "machine-config", "at least 1h37m");
    browser.all(".chain a").get(2).click();
    assertHas(panel(), "machineconfigpool/master", "failed to drain node");
  }

  @Test
  void alertsAndBackendsHaveLanesThatAreFoldedUnlessTheyShowTrouble() {
    Path job = Shared.path("data/ci/4.20-gcp-minor");
    open("check", job);
    assertTrue(lanes().contains("backend metrics-api-new-connections"), lanes().toString());
    open("timeline", job);
    List<String> shown = lanes();
    assertTrue(
        shown.stream()
            .anyMatch(
                name ->
                    name.startsWith("alert ClusterOperatorDown:insights")
                        && name.endsWith("the time is not on record")),
        shown.toString());

    assertHas(browser.one(".fold").getText(), "Alert: ");
    browser.one(".fold").click();
    assertTrue(lanes().size() > shown.size());
  }

  @Test
  void aLaneOfAnyKindShowsItsHealthAndItsConditions() throws InterruptedException {
    String address = open("timeline", "samples/kubernetes-upgrade");
    assertEquals(List.of("Database orders shop", "Database stock shop"), lanes());
    assertHas(browser.one(".lane .tracks").getText(), "health\nReady\nProgressing");
    browser.await("the outage", () -> columns("--down") > 50);
    browser.open(address + "#lane=database/shop/orders&at=" + FakeMonitor.at("70s"));
    assertHas(panel(), "False for 45s", "The primary is restarting");
  }

  @Test
  void thePanelShowsWhatWasClickedInRealRecordings() {
    openCheck(Shared.path("data/ci/4.20-gcp-minor"));
    clickFinding("no operator moved");
    assertHas(panel(), "no operator moved for at least 1h54m", ".gz:482");
    assertFalse(
        panel().contains(":471") || panel().contains("ClusterOperatorNotAvailable"), panel());
    openCheck(Shared.snapshot("ocpbugs-60768"));
    clickFinding("authentication holding up the upgrade");
    assertHas(
        panel(),
        "True for at least 31m12s, since 2025-08-19 21:36:13",
        "APIServerDeployment_UnavailablePod");
  }

  @Test
  void anEpisodeLastsAcrossItsReasonsAndOnlyAnOpenOneIsAtLeast() {
    String address =
        open(
            "timeline",
            write(
                "in.json",
                FakeMonitor.upgrade()
                    .change("dns", "Available=False", "First", "1m")
                    .change("dns", "Available=False", "Second", "64s")
                    .change("dns", "Available=True", "AsExpected", "31m")
                    .change("dns", "Degraded=True", "Late", "30m")
                    .intervals('C')));
    browser.open(address + "#lane=clusteroperator/dns&at=" + FakeMonitor.at("62s"));
    assertHas(
        panel(), "False for 30m, 2026-03-01 10:01:00 to 10:31:00", "First", "10:01:00 to 10:01:04");
    browser.open(address + "#lane=clusteroperator/dns&at=" + FakeMonitor.at("30m"));
    assertHas(
        panel(), "False for 30m,", "Second", "since 2026-03-01 10:30:00", "True for at least");
  }

  @Test
  void aDoubleClickZoomsAndThePanelNeverCoversItsLane() {
    open("check", BLIP);
    WebElement canvas = browser.all(".lane canvas").get(4);
    browser.all(".lane canvas").get(1).click();
    String start = range();
    new Actions(browser.driver).scrollToElement(canvas).doubleClick(canvas).perform();
    assertNotEquals(start, range());
    assertEquals(
        true,
        browser.run(
            "const panel = document.getElementById('details'); return"
                + " panel.previousSibling.contains(arguments[0]) &&"
                + " panel.getBoundingClientRect().top >="
                + " arguments[0].getBoundingClientRect().bottom && panel.scrollHeight <="
                + " panel.offsetHeight",
            canvas));
    browser.one("#details button").sendKeys(Keys.ESCAPE);
    assertEquals(List.of(), browser.all("#details"));
  }

  @Test
  void theFilterMatchesOnlyWhatIsShown() {
    showOnly(open("check", BLIP), "operator");
    assertTrue(
        lanes().contains("config-operator")
            && lanes().stream().allMatch(name -> name.contains("operator")),
        lanes().toString());
  }

  @Test
  void aPrintedPageHasAllItsLanesAndReasons() {
    open("check", "samples/must-gather");
    browser.run(
        """
        addEventListener("beforeprint", () => {
          const isBlank = (canvas) => !canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
          const lanes = [...document.querySelectorAll(".lane canvas")];
          const { length } = JSON.parse(document.getElementById("model").textContent).lanes;
          window.missing = [length - lanes.length, lanes.filter(isBlank).length, document.querySelectorAll("details:not([open])").length];
        });
        """);
    List<String> onScreen = lanes();
    browser.driver.executeCdpCommand("Page.printToPDF", Map.of());
    assertEquals(List.of(0L, 0L, 0L), browser.run("return window.missing"));
    assertEquals(onScreen, lanes());
  }

  @Test
  void damageStandsAtTheTopAndEveryFailingSubjectHasAFinding() {
    FakeMonitor monitor = FakeMonitor.monitored("0s", "2h");
    for (int i = 0; i < 1600; i++) {
      monitor.abnormalSpan(
          "widget-" + i / 40,
          "Available=False",
          "Down",
          (10 + 20 * (i % 40)) + "s",
          (15 + 20 * (i % 40)) + "s");
    }
    open(
        "check",
        write("in.json", monitor.intervals('C')),
        write("cut.json", "{\"items\": [{\"level\": "));
    assertHas(browser.one("h1 + #notices").getText(), "damaged", "cut.json");
    assertEquals(
        40L,
        browser.run(
            "return new Set([...document.querySelectorAll('.finding b')].map((name) =>"
                + " name.textContent)).size"));
    assertTrue(browser.all(".finding").size() <= 300 && browser.one(".finding dl").isDisplayed());
    browser.driver.findElement(By.linkText("Timeline")).click();
    assertEquals(
        true,
        browser.run(
            "return document.getElementById('top').getBoundingClientRect().top < innerHeight"));
  }

  /**
   * Spyglass's HTML lens wraps a page in a div, and puts it in a frame with only its quotes
   * escaped.
   */
  @Test
  void theStepsSummaryStaysTextInSpyglass() throws IOException, InterruptedException {
    String message = "<b>bold</b> <nil> &lt;i&gt; \"quoted\" <!-- </pre> the end";
    try (FakeStorage storage = new FakeStorage()) {
      String run = "test-platform-results-public/logs/e2e/42";
      storage.put(run + "/started.json", "{}");
      storage.put(
          run + "/artifacts/e2e/test/artifacts/junit/e2e-events_20260301-100000.json",
          FakeMonitor.upgrade()
              .change("etcd", "Degraded=True", "Odd", message, "20m")
              .intervals('C'));
      assertEquals(
          1,
          ProwStep.run(
                  folder,
                  Map.of(
                      "JOB_TYPE",
                      "periodic",
                      "JOB_NAME",
                      "e2e",
                      "JOB_NAME_SAFE",
                      "upgrade",
                      "BUILD_ID",
                      "42"),
                  storage)
              .exit());
    }
    String page = Files.readString(folder.resolve("custom-link-holdfast.html"));
    assertHas(page, "<title>holdfast: a rule failed</title>");
    browser.open(
        write(
                "lens.html",
                "<iframe width=\"100%\" height=\"900\" sandbox=\"allow-scripts allow-popups"
                    + " allow-same-origin allow-forms\" srcdoc=\""
                    + ("<div id=\"wrapper\">" + page + "</div><p id=\"after\"></p>")
                        .replace("\"", "&quot;")
                    + "\"></iframe>")
            .toUri()
            .toString());
    browser.driver.switchTo().frame(0);
    assertHas(browser.one("pre").getText(), "FAIL", message);
    assertEquals(
        List.of(0, 1), List.of(browser.all("pre *, script").size(), browser.all("#after").size()));
    assertEquals(
        "https://gcs.ci.openshift.org/gcs/test-platform-results-public/logs/e2e/42/artifacts/upgrade/holdfast/artifacts/holdfast.html",
        browser.one("a").getDomAttribute("href"));
    browser.driver.switchTo().defaultContent();
    // Chromium warns of the lens's own sandbox.
    browser.consoleMessagesAndRequests().forEach(line -> assertHas(line, "allow-same-origin"));
  }

  @Test
  void aHundredThousandChangesAreDrawnByThePixel() throws InterruptedException {
    FakeMonitor monitor = FakeMonitor.monitored("0s", "30h");
    for (int i = 1; i <= 100_000; i++) {
      monitor.change(
          "etcd", i % 2 == 0 ? "Progressing=False" : "Progressing=True", "Flap", "m", i + "s");
    }
    showOnly(open("timeline", write("in.json", monitor.intervals('C'))), "etcd");
    browser.await("the lane", () -> columns("--busy") > 500);
    browser.driver.executeScript(
        """
        const fill = CanvasRenderingContext2D.prototype.fillRect;
        window.fills = 0;
        CanvasRenderingContext2D.prototype.fillRect = function (...box) { window.fills++; fill.apply(this, box); };
        """);
    browser.one("#zoom-in").click();
    browser.await("a frame", () -> (Long) browser.driver.executeScript("return window.fills") > 0);
    assertTrue((Long) browser.driver.executeScript("return window.fills") < 5000);
  }
}
