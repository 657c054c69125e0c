package io.holdfast.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Debian's Chromium, which reaches no network. */
public final class Browser implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  public final ChromeDriver driver;

  /** Skips the test if there is no browser, or fails it with {@code holdfast.requireBrowser}. */
  public Browser() {
    Optional<File> browser = program("chromium");
    Optional<File> helper = program("chromedriver");
    boolean found = browser.isPresent() && helper.isPresent();
    assertTrue(
        found || !Boolean.getBoolean("holdfast.requireBrowser"),
        "chromium and chromedriver are required");
    Assumptions.assumeTrue(found, "no chromium and chromedriver on the PATH");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(browser.orElseThrow())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1400,1000");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(helper.orElseThrow()).build(),
            options);
  }

  private static Optional<File> program(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, name))
        .filter(File::canExecute)
        .findFirst();
  }

  public void open(String address) {
    driver.get("about:blank");
    driver.get(address);
  }

  public WebElement one(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  public List<WebElement> all(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  /** Runs a script in the page, and returns its value. */
  public Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  public void await(String what, BooleanSupplier holds) throws InterruptedException {
    long end = System.nanoTime() + TIMEOUT.toNanos();
    while (!holds.getAsBoolean()) {
      assertTrue(System.nanoTime() < end, what);
      Thread.sleep(20);
    }
  }

  /** The console's messages, and the requests for anything but pages, since the last call. */
  public List<String> consoleMessagesAndRequests() {
    return Stream.concat(
            driver.manage().logs().get("browser").getAll().stream().map(Object::toString),
            driver.manage().logs().get("performance").getAll().stream()
                .map(LogEntry::getMessage)
                .filter(
                    event ->
                        event.contains("\"Network.requestWillBeSent\"")
                            && event.contains("\"documentURL\":\"file:")
                            && !event.contains("\"type\":\"Document\"")
                            && !event.contains("\"url\":\"data:")))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
