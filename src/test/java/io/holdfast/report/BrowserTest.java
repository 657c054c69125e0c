package io.holdfast.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Browser;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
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

  private static String range() {
    return browser.one("#range").getText();
  }

  private static List<String> lanes() {
    return browser.all(".lane .name").stream()
        .map(name -> name.getText().replace('\n', ' '))
        .toList();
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
    browser.await(
        "the zoom", () -> range().equals("2026-03-01 10:46:31 to 2026-03-01 10:48:45 UTC (2m14s)"));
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
    for (int i = 0; i < 10 && !browser.one("#details").getText().contains("fail"); i++) {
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
    assertFalse(browser.one("#details").isDisplayed());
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
        "co-available");
    assertTrue(browser.one("svg").getText().contains("20s"));
    assertEquals(List.of("etcd"), lanes());
    browser.one("#scenario option:last-child").click();
    assertEquals(List.of("etcd before", "etcd after"), lanes());
    assertEquals(1, browser.all(".lane.marked").size());
  }

  @Test
  void aFleetShowsEachSubjectInEachRun() {
    open("fleet", BLIP, "samples/clean-upgrade");
    assertEquals(
        List.of("fail: " + BLIP),
        browser.all("rect.fail title").stream()
            .map(tip -> tip.getDomProperty("textContent"))
            .toList());
    assertTrue(browser.all("svg").get(1).getText().contains("1, median 14s"));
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
