package io.tidemark.server.console;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium from the PATH. Where there is none it skips the test, except in CI. */
final class Browser implements AutoCloseable {
  final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--hide-scrollbars");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, Level.ALL.getName()));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .build(),
            options);
  }

  private static File program(String name) {
    Optional<File> found =
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getenv("PATH"))
            .map(folder -> new File(folder, name))
            .filter(File::canExecute)
            .findFirst();
    if (found.isEmpty()) {
      String missing = name + " is not on the PATH. Install chromium and chromium-driver.";
      checkState(
          System.getenv("CI") == null, "CI may not skip the console's tests, and %s", missing);
      System.err.println("Skipped the console's tests: " + missing);
      Assumptions.abort(missing);
    }
    return found.get();
  }

  static void eventually(Runnable check) {
    await()
        .pollInSameThread()
        .atMost(Duration.ofSeconds(40))
        .ignoreExceptions()
        .untilAsserted(check::run);
  }

  /** The text of each element that the selector finds. A table's row has bars between its cells. */
  List<String> texts(String selector) {
    List<?> found =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(e => e.cells ? [...e.cells].map(c => c.textContent).join('|') : e.textContent)",
                selector);
    return found.stream().map(String::valueOf).toList();
  }

  void awaitText(String selector, String text) {
    eventually(() -> assertThat(String.join("\n", texts(selector))).contains(text));
  }

  WebElement find(String selector) {
    eventually(() -> driver.findElement(By.cssSelector(selector)));
    return driver.findElement(By.cssSelector(selector));
  }

  /** Presses the button or link with this label from the keyboard, once it can be used. */
  void press(String label) {
    By control =
        By.xpath("//*[self::button or self::a][text()='" + label + "'][not(@aria-disabled)]");
    eventually(() -> driver.findElement(control).sendKeys("\n"));
  }

  /** Script errors and breaches of the content security policy since the last call. */
  List<String> faults() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .filter(message -> !message.contains("/v1/"))
        .toList();
  }

  /** Saves the page under target/screenshots, for people to look at. */
  void screenshot(String name, String scheme, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1240, "height", height, "deviceScaleFactor", 1.5, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    try {
      Path folder = Files.createDirectories(Path.of("target", "screenshots"));
      Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    driver.quit();
  }
}
