package dev.hyle.internal.cli.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.interactions.WheelInput;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.FluentWait;

/**
 * A headless browser, worked with the mouse, the keys and fingers, and seen through screenshots. It is Chromium, or
 * Firefox with {@code -Dhyle.browser=firefox}.
 */
final class Browser implements AutoCloseable {
    /** Selenium warns that it lacks the DevTools bindings, which are not used. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private static final Duration START = Duration.ofMinutes(3);
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Dimension USUAL = new Dimension(1200, 700);

    private final Path downloads = Files.createTempDirectory("hyle-downloads");
    private final RemoteWebDriver driver;
    private Dimension size;

    private Browser(boolean firefox, File program, File itsDriver) throws IOException {
        SELENIUM.setLevel(Level.SEVERE);
        driver = firefox ? firefox(program, itsDriver) : chromium(program, itsDriver);
    }

    private RemoteWebDriver chromium(File chromium, File chromedriver) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .setExperimentalOption(
                        "prefs",
                        Map.of(
                                "download.default_directory",
                                downloads.toString(),
                                "profile.default_content_setting_values.automatic_downloads",
                                1))
                .addArguments(
                        "--headless",
                        "--window-size=1300,900",
                        "--use-angle=swiftshader",
                        "--enable-unsafe-swiftshader",
                        "--disable-gpu-compositing",
                        "--disable-accelerated-2d-canvas",
                        "--force-color-profile=srgb",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-quic",
                        // The page must work offline.
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) options.addArguments("--no-sandbox");
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver)
                        .withTimeout(START)
                        .build(),
                options);
    }

    private RemoteWebDriver firefox(File firefox, File geckodriver) {
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(firefox.toPath())
                .addArguments("-headless")
                .addPreference("network.dns.disabled", true)
                .addPreference("browser.download.folderList", 2)
                .addPreference("browser.download.dir", downloads.toString())
                .addPreference("browser.download.alwaysOpenPanel", false);
        return new FirefoxDriver(
                new GeckoDriverService.Builder()
                        .usingDriverExecutable(geckodriver)
                        .withTimeout(START)
                        .build(),
                options);
    }

    /** Without a browser this skips the tests, or fails them if {@code hyle.browser.required} is set. */
    static Browser start() throws IOException {
        boolean firefox = "firefox".equals(System.getProperty("hyle.browser"));
        Optional<File> program = firefox ? onPath("firefox") : onPath("chromium", "chromium-browser", "google-chrome");
        Optional<File> driver = onPath(firefox ? "geckodriver" : "chromedriver");
        if (program.isPresent() && driver.isPresent()) return new Browser(firefox, program.get(), driver.get());
        String why = (firefox ? "firefox and geckodriver" : "chromium and chromedriver")
                + " are not both on the PATH; .ci/browser installs them";
        if (Boolean.getBoolean("hyle.browser.required")) throw new AssertionError(why);
        System.err.println("SKIPPED the viewer's browser tests: " + why);
        return abort(why);
    }

    private static Optional<File> onPath(String... names) {
        return Stream.of(names)
                .flatMap(name -> Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
    }

    void open(URI address) throws Exception {
        resize(USUAL.width, USUAL.height);
        driver.get(address.toString());
        Served.eventually(() -> assertThat(text("#steps")).isNotEmpty());
    }

    /** Sets the size of the page itself. */
    void resize(int width, int height) {
        if (new Dimension(width, height).equals(size)) return;
        size = new Dimension(width, height);
        if (driver instanceof ChromeDriver chromium) {
            // Its window cannot be as narrow as a phone's.
            chromium.executeCdpCommand(
                    "Emulation.setDeviceMetricsOverride",
                    Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        } else {
            int bars = ((Number) script("return outerHeight - innerHeight")).intValue();
            driver.manage().window().setSize(new Dimension(width, height + bars));
        }
    }

    /** Looks at the same address in a second tab, and comes back. */
    void inAnotherTab(Served.Check check) throws Exception {
        String first = driver.getWindowHandle();
        URI address = URI.create(driver.getCurrentUrl());
        driver.switchTo().newWindow(WindowType.TAB);
        try {
            size = null;
            open(address);
            check.run();
        } finally {
            driver.close();
            driver.switchTo().window(first);
        }
    }

    /** Leaves the page, and returns what went wrong in it, but for requests that were refused or not answered. */
    List<String> leave() {
        List<String> errors = new ArrayList<>();
        if (text("#problems").contains("itself failed")) errors.add(text("#problems"));
        if (driver instanceof ChromeDriver) {
            // Chrome's name for a server that has gone depends on how far the request had come.
            String serverGone = "CONN|SOCKET_NOT_CONNECTED|EMPTY|CONTENT_LENGTH";
            driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                    .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                    .map(LogEntry::getMessage)
                    .filter(message -> !message.matches(
                            "(?s).*Failed to load resource.*(status of 400|net::ERR_(" + serverGone + ")).*"))
                    .forEach(errors::add);
        }
        driver.resetInputState();
        driver.get("about:blank");
        return errors;
    }

    Object script(String body, Object... arguments) {
        return driver.executeScript(body, arguments);
    }

    /** Waits for a download, and moves it into a folder. */
    Path downloaded(String name, Path folder) throws Exception {
        Path file = downloads.resolve(name);
        Served.eventually(() -> {
            assertThat(downloads.toFile().list()).containsExactly(name);
            assertThat(file.toFile().length()).isPositive();
        });
        return Files.move(file, folder.resolve(name));
    }

    /** Waits for an element to be there. */
    WebElement find(String selector) {
        return patiently(() -> driver.findElement(By.cssSelector(selector)));
    }

    /** The page builds its parts when the server answers, so one may be missing, replaced or on the move for a moment. */
    private <T> T patiently(Supplier<T> action) {
        return new FluentWait<>(driver)
                .withTimeout(PATIENCE)
                .pollingEvery(Duration.ofMillis(20))
                .ignoreAll(List.of(
                        NoSuchElementException.class,
                        StaleElementReferenceException.class,
                        ElementNotInteractableException.class))
                .until(page -> action.get());
    }

    private void click(Supplier<WebElement> element) {
        patiently(() -> {
            element.get().click();
            return true;
        });
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    /** The visible text, on one line; empty if there is no such element. */
    String text(String selector) {
        Object text = script(
                "const found = document.querySelector(arguments[0]);"
                        + "return found?.checkVisibility() ? found.innerText ?? found.textContent : ''",
                selector);
        return text.toString().strip().replaceAll("\\s+", " ");
    }

    /** Waits for an element, and evaluates an expression in which it is called {@code found}. */
    private Object read(String selector, String expression) {
        return patiently(() ->
                script("const found = document.querySelector(arguments[0]); return found && " + expression, selector));
    }

    /** What a box holds, or the text of what a list has chosen. */
    String value(String selector) {
        return read(selector, "(found.selectedOptions?.[0]?.text ?? found.value)")
                .toString();
    }

    void expectValue(String selector, String value) throws Exception {
        Served.eventually(() -> assertThat(value(selector)).as(selector).isEqualTo(value));
    }

    void expectIn(String selector, String... parts) throws Exception {
        Served.eventually(() -> assertThat(text(selector)).as(selector).contains(parts));
    }

    /** Types over what a box holds, and leaves the focus there. */
    void type(String selector, CharSequence... keys) {
        read(selector, "(found.focus(), found.select(), true)");
        press(keys);
    }

    /** Chooses from a list, and then leaves it. */
    void choose(String list, String option) {
        click(() -> find(list).findElement(By.xpath(".//option[text()='" + option + "']")));
        script("document.activeElement.blur()");
    }

    void expect(String selector, String text) throws Exception {
        Served.eventually(() -> assertThat(text(selector)).as(selector).isEqualTo(text));
    }

    void click(String button) {
        click(() -> driver.findElement(By.xpath("//button[text()='" + button + "']")));
    }

    void press(CharSequence... keys) {
        actions().sendKeys(keys).perform();
    }

    void point(Point at) {
        actions().moveToLocation(at.x, at.y).perform();
    }

    /** Presses at the first point, and lets go at the last. */
    void drag(Point... points) {
        Actions actions = actions().moveToLocation(points[0].x, points[0].y).clickAndHold();
        Stream.of(points).skip(1).forEach(point -> actions.moveToLocation(point.x, point.y));
        actions.release().perform();
    }

    /** Each list is the way of one finger, from where it touches to where it lifts. */
    void touch(List<List<Point>> fingers) {
        List<Sequence> sequences = new ArrayList<>();
        for (List<Point> way : fingers) {
            PointerInput finger = new PointerInput(PointerInput.Kind.TOUCH, "finger " + sequences.size());
            Sequence sequence = new Sequence(finger, 0);
            for (int i = 0; i < way.size(); i++) {
                sequence.addAction(finger.createPointerMove(
                        Duration.ZERO, PointerInput.Origin.viewport(), way.get(i).x, way.get(i).y));
                if (i == 0) sequence.addAction(finger.createPointerDown(0));
            }
            sequences.add(sequence.addAction(finger.createPointerUp(0)));
        }
        driver.perform(sequences);
    }

    void wheel(Point at, int pixels) {
        actions()
                .scrollFromOrigin(WheelInput.ScrollOrigin.fromViewport(at.x, at.y), 0, pixels)
                .perform();
    }

    Actions actions() {
        return new Actions(driver, Duration.ZERO);
    }

    Rectangle bounds(String selector) {
        List<?> box = (List<?>) read(
                selector, "['x', 'y', 'width', 'height'].map(side => Math.round(found.getBoundingClientRect()[side]))");
        int[] numbers =
                box.stream().mapToInt(number -> ((Number) number).intValue()).toArray();
        return new Rectangle(numbers[0], numbers[1], numbers[2], numbers[3]);
    }

    Screen screen() throws IOException {
        return new Screen(ImageIO.read(new ByteArrayInputStream(driver.getScreenshotAs(OutputType.BYTES))));
    }

    record Screen(BufferedImage image) {
        int rgb(Point at) {
            return image.getRGB(at.x, at.y) & 0xffffff;
        }

        /** The box around the matching pixels of a region; empty if there are none. */
        Rectangle around(Rectangle region, IntPredicate color) {
            Rectangle box = new Rectangle(-1, -1);
            Rectangle seen = region.intersection(new Rectangle(image.getWidth(), image.getHeight()));
            for (int x = seen.x; x < seen.x + seen.width; x++) {
                for (int y = seen.y; y < seen.y + seen.height; y++) {
                    if (color.test(image.getRGB(x, y) & 0xffffff)) box.add(new Rectangle(x, y, 1, 1));
                }
            }
            return box;
        }
    }

    @Override
    public void close() throws IOException {
        driver.quit();
        for (File left : downloads.toFile().listFiles()) Files.delete(left.toPath());
        Files.delete(downloads);
    }
}
