package io.tidemark.server.console;

import static io.tidemark.server.console.Browser.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Uses the console as a person would, in a real browser on a real node. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConsoleTest {
  private static final String ROWS = "[id^=tab-] tbody tr";
  @AutoClose private static Browser browser;
  @AutoClose private static Company company;

  @BeforeAll
  static void start() {
    browser = new Browser();
    company = new Company();
  }

  @BeforeEach
  void signInAsAdmin() {
    signIn(company.node.token());
    browser.awaitText(".flow", "cost_items");
  }

  @AfterEach
  void noScriptFailedAndNothingBreachedThePolicy() {
    assertThat(browser.faults()).isEmpty();
  }

  // First, so that its screenshots show the installation as it was set up.
  @Test
  @Order(1)
  void flowShowsHealthAndLagAndLeadsToEachPart() {
    browser.awaitText(".node.warn", "paused · 48 rows behind");
    browser.awaitText(".node.warn", "1 error");
    browser.awaitText(".node.subscriber", "billing");
    browser.screenshot("flow", "light", 730);
    browser.screenshot("flow-dark", "dark", 730);
    browser.find("input[type=checkbox]").click();
    assertThat(browser.texts(".node.source .name")).containsExactlyInAnyOrder("budget", "orders");
    browser.find("input[type=checkbox]").click();

    browser.find(".node[href='#/sources/cost_items']").click();
    eventually(() -> assertThat(browser.texts(".chart .bar")).hasSize(5));
    assertThat(browser.texts("dt")).contains("Guarantee", "Sees", "floor");
    assertThat(browser.texts("tbody tr"))
        .anyMatch(row -> row.matches("1\\|init\\|.*\\|1,202\\|1\\|.*"));
    browser.screenshot("source", "light", 1000);

    browser.press("Errors");
    browser.press("budget");
    browser.awaitText(ROWS, "amount lots");
    browser.screenshot("errors", "dark", 730);
    browser.press("Replay");
    browser.awaitText(".notice", "Replayed 0 rows");
    browser.press("Nodes");
    browser.awaitText("tbody tr", "|Up|oldest|4|6");
  }

  @Test
  void rowsArePagedSearchedAndShownAsExactText() {
    open("stores/actuals");
    browser.press("Next");
    eventually(
        () -> assertThat(browser.texts(ROWS)).hasSize(50).first().asString().startsWith("51|"));
    browser.find(".search input").sendKeys("9007199254740993..\n");
    eventually(() -> assertThat(browser.texts(ROWS)).hasSize(2));
    assertThat(browser.texts(ROWS).get(0))
        .startsWith("9007199254740993|NULL|12345678901234567890.10|" + Company.MARKUP + "|");
    assertThat(browser.texts(ROWS).get(1)).startsWith("9007199254740994||0.00|");
    assertThat(browser.texts("main img")).isEmpty();
    browser.find(".search input").sendKeys("x\n");
    browser.awaitText(".card .problem", "x");

    browser.press("Change log");
    browser.press("Latest");
    eventually(() -> assertThat(browser.texts(ROWS)).last().asString().startsWith("5|after|"));
    browser.find(".search input").sendKeys("100\n");
    eventually(
        () ->
            assertThat(browser.texts(ROWS))
                .map(row -> row.replaceFirst("\\|Invoice.*", ""))
                .containsExactly(
                    "1|N new|100|CC2|125.00",
                    "4|X before|100|CC2|-125.00",
                    "4|after|100|CC2|126.00"));
    browser.screenshot("store", "light", 730);
  }

  @Test
  void buttonsLoadPauseVerifyAndRepair() {
    company.erp.execute(
        "INSERT INTO sales_order VALUES (301, 'Region 1', 5, now()); DELETE FROM sales_order WHERE id = 300");
    open("sources/orders");
    browser.press("Pause");
    browser.awaitText("h1", "paused");
    browser.press("Resume");
    browser.awaitText("h1", "idle");
    browser.press("Load");
    browser.awaitText(".notice", "Loaded 1 row from orders. Store sales_by_region is paused.");

    open("stores/orders");
    browser.press("Verify");
    browser.awaitText("tbody tr", "extra|id 300");
    browser.screenshot("verify", "light", 900);
    browser.press("Repair");
    browser.awaitText("dd", "1 extra, 0 different, all repaired");
    open("stores/sales_by_region");
    browser.press("Resume");
    browser.awaitText("h1", "current");
  }

  @Test
  void changesAppearByThemselvesAndTypingIsKept() {
    open("stores/customers");
    browser.awaitText(ROWS, "Customer 1");
    browser.find(".search input").sendKeys("12");
    company.erp.execute("UPDATE customer SET name = 'Renamed' WHERE id = 1");
    company.load("customers");
    browser.awaitText(ROWS, "1|Renamed");
    assertThat(browser.driver.switchTo().activeElement().getDomProperty("value")).isEqualTo("12");
  }

  @Test
  void readTokenLooksOnlyAndARevokedOneIsSignedOut() {
    signIn("wrong");
    browser.awaitText("#sign-in .problem", "unknown");
    browser.screenshot("sign-in", "light", 600);
    signIn(company.client.createToken("viewer", List.of("read")).token());
    open("sources/orders");
    eventually(
        () ->
            assertThat(browser.texts(".buttons [aria-disabled]")).containsExactly("Load", "Pause"));
    assertThat(browser.driver.manage().getCookies()).isEmpty();
    company.call("DELETE", "/v1/tokens/viewer", "");
    browser.awaitText("#sign-in .problem", "revoked");
    assertThat(browser.driver.executeScript("return sessionStorage.length")).isEqualTo(0L);
    assertThat(
            company
                .call("GET", "/", "")
                .headers()
                .firstValue("Content-Security-Policy")
                .orElseThrow())
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe");
  }

  // Last, since it changes what the other tests see.
  @Test
  @Order(Integer.MAX_VALUE)
  void manySourcesArePagedWithTroubleFirstAndFiltered() {
    int count = Integer.getInteger("sources", 60);
    company.apply(
        IntStream.range(0, count)
            .mapToObj("  shop_%04d: {push: true, key: [id], fields: {id: integer}}\n"::formatted)
            .collect(joining("", "sources:\n", "")));
    company.call("POST", "/v1/sources/shop_0059/pause", "");
    browser.awaitText(".pager", "1–25 of %,d sources".formatted(count + 4));
    browser.awaitText(".node.warn", "shop_0059");
    assertThat(browser.texts(".node.source")).hasSize(25);
    browser.screenshot("many", "light", 900);
    browser.find("input[type=search]").sendKeys("BY_REG");
    assertThat(browser.texts(".node.source .name")).containsExactly("orders");
  }

  private static void signIn(String token) {
    browser.driver.get(company.node.url() + "/");
    browser.driver.executeScript("sessionStorage.clear()");
    browser.driver.navigate().refresh();
    browser.find("#sign-in input").sendKeys(token + "\n");
  }

  private static void open(String page) {
    browser.driver.get(company.node.url() + "/#/" + page);
    browser.awaitText("h1", page.substring(page.indexOf('/') + 1));
  }
}
