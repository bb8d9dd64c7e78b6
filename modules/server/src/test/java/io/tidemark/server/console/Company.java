package io.tidemark.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.client.Endpoint;
import io.tidemark.client.TidemarkClient;
import io.tidemark.client.api.Calls;
import io.tidemark.server.node.Node;
import io.tidemark.server.node.NodeSettings;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A node with a small firm's flows: some healthy, one paused, and one with a bad row. */
final class Company implements AutoCloseable {
  static final String MARKUP = "<img src=x onerror=alert(1)>, \"quoted\"\nand a second line";
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final TestDatabase erp = TestPostgres.shared().newDatabase();
  final Node node =
      Node.start(
          NodeSettings.forOneCommand(
              Optional.of(TestPostgres.shared().newDatabase().url()), Path.of("target")));
  final TidemarkClient client = new TidemarkClient(Endpoint.of(node.url(), node.token()));

  Company() {
    erp.execute(
        """
        CREATE TABLE cost_item (id bigint PRIMARY KEY, cost_center text, amount numeric(30,2), note text, changed_at timestamptz DEFAULT now());
        INSERT INTO cost_item SELECT n, 'CC' || n %% 7, n * 1.25, 'Invoice ' || n FROM generate_series(1, 1200) n;
        INSERT INTO cost_item VALUES (9007199254740993, NULL, 12345678901234567890.10, '%s'), (9007199254740994, '', 0, 'x');
        CREATE TABLE sales_order AS SELECT n AS id, 'Region ' || n %% 4 AS region, n * 10 AS amount, now() AS changed_at FROM generate_series(1, 300) n;
        CREATE TABLE customer AS SELECT n AS id, 'Customer ' || n AS name FROM generate_series(1, 40) n;
        """
            .formatted(MARKUP));
    apply(
        """
        connections: {erp: {url: "%s"}}
        sources:
          cost_items: {connection: erp, table: public.cost_item, figures: [amount], delta: {field: changed_at}}
          budget: {push: true, key: [id], figures: [amount], fields: {id: integer, cost_center: text, amount: decimal}}
          orders: {connection: erp, table: public.sales_order, key: [id], figures: [amount], delta: {field: changed_at}}
          customers: {connection: erp, table: public.customer, key: [id]}
        stores:
          actuals: {from: {source: cost_items}}
          budget: {from: {source: budget}, on_error: quarantine}
          plan_vs_actual:
            kind: mart
            key: [version, cost_center]
            from: [{store: actuals, map: {version: {value: actual}}}, {store: budget, map: {version: {value: plan}}}]
          orders: {from: {source: orders}}
          sales_by_region: {kind: mart, key: [region], from: {store: orders}}
          customers: {from: {source: customers}}
        """
            .formatted(erp.url()));
    List.of("cost_items", "orders", "customers").forEach(this::load);
    call("POST", "/v1/sources/budget/records", "id,cost_center,amount\n1,CC1,5000\n2,CC2,lots\n");
    call("PUT", "/v1/stores/orders/subscribers/billing", "");
    call("POST", "/v1/stores/sales_by_region/pause", "");
    erp.execute("UPDATE sales_order SET amount = amount + 1, changed_at = now() WHERE id <= 24");
    load("orders");
    for (int rows : List.of(40, 7, 130, 22)) {
      erp.execute(
          "UPDATE cost_item SET amount = amount + 1, changed_at = now() WHERE id <= " + rows);
      load("cost_items");
    }
  }

  void apply(String text) {
    client.apply(
        new Calls.Apply(
            text, Path.of("tidemark.yaml").toAbsolutePath().toString(), false, List.of()));
  }

  void load(String source) {
    call("POST", "/v1/sources/" + source + "/loads?wait=60", "");
  }

  @CanIgnoreReturnValue
  HttpResponse<String> call(String method, String path, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(node.url() + path))
            .header("Authorization", "Bearer " + node.token())
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> response =
        HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    assertThat(response.statusCode()).as(response.body()).isLessThan(300);
    return response;
  }

  @Override
  public void close() {
    node.close();
  }
}
