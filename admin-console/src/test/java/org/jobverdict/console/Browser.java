package org.jobverdict.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.awaitility.Awaitility;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, worked by keyboard. Without it, a test is skipped, or fails in CI. */
public final class Browser {
  private static final File CHROMIUM = new File("/usr/bin/chromium");
  private static final File DRIVER = new File("/usr/bin/chromedriver");
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");
  private static final String AXE =
      """
      const done = arguments[0];
      axe.run({resultTypes: ['violations']}).then(result => done(result.violations
        .filter(each => ['serious', 'critical'].includes(each.impact))
        .map(each => each.id + ': ' + each.nodes.slice(0, 3).map(node => node.html.slice(0, 160)).join(' | '))));
      """;
  private static Browser shared;

  private final ChromeDriver driver;
  private String root = "";
  private String signedIn = "";

  private Browser() {
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options = new ChromeOptions().setBinary(CHROMIUM);
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--force-prefers-reduced-motion",
        "--disable-smooth-scrolling",
        "--disable-back-forward-cache",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--lang=en-US",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
    options.setExperimentalOption(
        "prefs",
        Map.of(
            "credentials_enable_service", false, "profile.password_manager_leak_detection", false));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(DRIVER).build(), options);
    driver.manage().timeouts().scriptTimeout(Duration.ofMinutes(2));
    Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
  }

  /** The one browser of this JVM, at desktop width, for the console at that address. */
  public static synchronized Browser at(String root) {
    assumeTrue(
        (CHROMIUM.canExecute() && DRIVER.canExecute()) || "true".equals(System.getenv("CI")),
        "chromium and chromium-driver are not installed");
    if (shared == null) {
      shared = new Browser();
    }
    if (!shared.root.equals(root)) {
      shared.root = root;
      shared.signedIn = "";
    }
    return shared.width(1360);
  }

  /** Signed in to the shared site with a login of that name and role. */
  public static Browser as(String name, String role) {
    Browser browser = at(Site.shared().url());
    if (!browser.signedIn.equals(name)) {
      Site.shared().login(name, role);
      browser.signIn(name, Site.PASSWORD);
      assertThat(browser.driver.getCurrentUrl()).doesNotContain("sign-in");
      browser.signedIn = name;
    }
    browser.errors();
    return browser;
  }

  public static Browser asAdmin() {
    return as("tester", "admin");
  }

  public Browser forget() {
    driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    signedIn = "";
    return this;
  }

  public Browser signIn(String name, String password) {
    return forget()
        .open("/sign-in")
        .type("Name", name)
        .type("Password", password)
        .submit("Sign in");
  }

  public ChromeDriver driver() {
    return driver;
  }

  public Browser width(int pixels) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", pixels, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    return this;
  }

  public Browser open(String path) {
    driver.get(root + path);
    return this;
  }

  /** The visible text of the page's content, with plain blanks. */
  public String text() {
    return ((String) driver.executeScript("return document.querySelector('main').innerText"))
        .replace('\u00a0', ' ');
  }

  public WebElement one(String css) {
    return driver.findElement(By.cssSelector(css));
  }

  public List<WebElement> all(String css) {
    return driver.findElements(By.cssSelector(css));
  }

  /** The first visible field whose label starts like that. */
  public WebElement field(String label) {
    return found(
        "field " + label,
        "return [...document.querySelectorAll('input, select, textarea')].find(field => field.checkVisibility() && "
            + "[field.ariaLabel, ...[...field.labels ?? []].map(each => each.innerText)].some(text => text?.trim().startsWith(arguments[0])))",
        label);
  }

  /** Replaces a field's text. In a list, it picks the option that starts like that. */
  public Browser type(String label, String text) {
    WebElement field = field(label);
    if (!field.getTagName().equals("select")) {
      field.sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE);
    }
    field.sendKeys(text);
    return this;
  }

  /** Presses Enter on the first visible button, link or summary with that name. */
  public Browser press(String name) {
    found(
            "control " + name,
            "return [...document.querySelectorAll('button, a[href], summary')].find(each => each.checkVisibility() && "
                + "(each.ariaLabel ?? each.innerText).trim() === arguments[0])",
            name)
        .sendKeys(Keys.ENTER);
    return this;
  }

  /** Like {@link #press}, but agrees to any question, and waits for the next page. */
  public Browser submit(String name) {
    driver.executeScript("window.stale = true; window.confirm = () => true");
    press(name);
    until(
        "a page after " + name,
        () ->
            (Boolean)
                driver.executeScript("return !window.stale && document.readyState === 'complete'"));
    return this;
  }

  public Browser awaitText(String words) {
    until("the words " + words, () -> text().contains(words));
    return this;
  }

  public void until(String what, Callable<Boolean> condition) {
    Awaitility.await(what)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .ignoreExceptions()
        .atMost(Duration.ofSeconds(90))
        .until(condition);
  }

  /**
   * Errors of scripts, styles and the content policy since the last call. A page's own 4xx is none.
   */
  public List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().intValue() >= Level.SEVERE.intValue())
        .map(LogEntry::getMessage)
        .filter(
            message ->
                message.contains("/assets/") || !message.contains("responded with a status of 4"))
        .toList();
  }

  /**
   * Asserts that the page has drawn its charts, logged no error, and needs no sideways scrolling.
   * With the variable SCREENSHOTS, it is saved in that folder.
   */
  public Browser look(String name) {
    until(
        "charts",
        () ->
            all("canvas[data-chart]:not([data-drawn]), [data-loading], [aria-busy=true]")
                .isEmpty());
    if (System.getenv("SCREENSHOTS") != null) {
      save(Path.of(System.getenv("SCREENSHOTS"), name + ".png"));
    }
    assertThat(errors()).as("errors of " + name).isEmpty();
    assertThat(driver.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
        .as(name + " fits")
        .isEqualTo(true);
    return this;
  }

  /** Like {@link #look}, and axe-core must find no serious fault. */
  public Browser check(String name) {
    look(name);
    try (InputStream axe = Browser.class.getResourceAsStream("/axe.min.js")) {
      driver.executeScript(new String(axe.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    assertThat((List<?>) driver.executeAsyncScript(AXE)).as("accessibility of " + name).isEmpty();
    return this;
  }

  private void save(Path file) {
    Object width = driver.executeScript("return innerWidth");
    Object height =
        driver.executeScript("return Math.min(4000, document.documentElement.scrollHeight)");
    Map<String, Object> clip = Map.of("x", 0, "y", 0, "width", width, "height", height, "scale", 1);
    Object png =
        driver
            .executeCdpCommand(
                "Page.captureScreenshot", Map.of("captureBeyondViewport", true, "clip", clip))
            .get("data");
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, Base64.getDecoder().decode((String) png));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private WebElement found(String what, String script, String argument) {
    WebElement element = (WebElement) driver.executeScript(script, argument);
    if (element == null) {
      throw new AssertionError(
          "There is no " + what + " at " + driver.getCurrentUrl() + ": " + text());
    }
    return element;
  }
}
