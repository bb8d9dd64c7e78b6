package io.tidemark.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.typesafe.config.ConfigFactory;
import io.tidemark.cluster.api.Activity;
import io.tidemark.cluster.api.Push;
import io.tidemark.cluster.api.Tidemark;
import io.tidemark.cluster.node.ClusterNode;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.Login;
import io.tidemark.model.error.Problem;
import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.PushReport;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.Request;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.storage.database.Databases;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real node in this JVM, with its own database and a source database. */
final class Rig implements AutoCloseable {
  static final String ITEMS =
      "CREATE TABLE @ (id int PRIMARY KEY, team text, amount numeric(15,2), changed_at timestamptz DEFAULT now());";
  static final String TABLE =
      "@: {connection: db, table: @, figures: [amount], delta: {field: changed_at}%s}";
  static final String PUSH =
      "@: {push: true, key: [id], figures: [amount], fields: {id: integer, team: text, amount: decimal}, %s}";
  static final String STORE_AND_MART =
      "@: {from: {source: @}}, @_sum: {kind: mart, key: [team], from: {store: @}}";
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private static Rig shared;

  final TestDatabase own;
  final TestDatabase source = TestPostgres.shared().newDatabase();
  final TestDatabase other = TestPostgres.shared().newDatabase();
  private final AtomicInteger cases = new AtomicInteger();
  private Databases databases;
  private ClusterNode node;

  Rig() {
    own = TestPostgres.shared().newDatabase();
    start();
  }

  static synchronized Rig shared() {
    if (shared == null) {
      shared = new Rig();
    }
    return shared;
  }

  void start() {
    databases = new Databases(Login.of(own.url()));
    node =
        ClusterNode.start(
            databases,
            ConfigFactory.empty(),
            "127.0.0.1",
            0,
            new Activity() {
              @Override
              public void completed(FeedName feed, Request request) {}

              @Override
              public void failed(FeedName feed, Problem problem) {}
            });
  }

  @Override
  public void close() {
    node.close();
    databases.close();
  }

  ClusterNode node() {
    return node;
  }

  Databases databases() {
    return databases;
  }

  Flow flow() {
    return new Flow("c" + cases.incrementAndGet());
  }

  /** One test's view. In every text that it takes, {@code @} stands for a name of its own. */
  final class Flow {
    final String name;

    Flow(String name) {
      this.name = name;
    }

    Tidemark tidemark() {
      return node.tidemark();
    }

    void sql(String sql) {
      source.execute(named(sql));
    }

    String named(String text) {
      return text.replace("@", name);
    }

    void apply(String sources, String stores, String... rebuild) {
      String text =
          "connections: {db: {url: '%s'}, other: {url: '%s'}}\nsources: {%s}\nstores: {%s}\n"
              .formatted(source.url(), other.url(), sources, stores);
      tidemark()
          .definitions()
          .apply(
              named(text),
              Path.of("/tidemark.yaml"),
              false,
              Stream.of(rebuild).map(this::named).collect(Collectors.toSet()));
    }

    LoadReport tryLoad(UpdateMode mode) {
      return tryLoad(name, mode);
    }

    private LoadReport tryLoad(String feed, UpdateMode mode) {
      return tidemark()
          .sources()
          .followLoad(feed, tidemark().sources().startLoad(feed, LoadOptions.of(mode)), PATIENCE);
    }

    /** The number of images delivered. */
    @CanIgnoreReturnValue
    long load() {
      return load(name);
    }

    @CanIgnoreReturnValue
    long load(String feed) {
      LoadReport report = tryLoad(named(feed), UpdateMode.AUTO);
      assertThat(report.problem()).isEmpty();
      assertThat(report.state()).isEqualTo(LoadReport.State.DONE);
      assertThat(report.stores()).allSatisfy(store -> assertThat(store.problem()).isEmpty());
      return report.requests().stream().mapToLong(RequestReport::rows).sum();
    }

    @CanIgnoreReturnValue
    PushReport push(String key, String... lines) {
      return tidemark().sources().push(body(key, lines));
    }

    Optional<PushReport> pushAtOnce(String key, String... lines) {
      return tidemark().sources().pushAtOnce(body(key, lines)).toCompletableFuture().join();
    }

    private Push body(String key, String... lines) {
      byte[] body = ("recordmode,id,team,amount\n" + String.join("\n", lines)).getBytes(UTF_8);
      return new Push(name, new ByteArrayInputStream(body), "push", Optional.ofNullable(key));
    }

    List<String> sums() {
      tidemark().stores().awaitDownstream(FeedName.source(name), PATIENCE);
      return sumsAsTheyStand();
    }

    List<String> sumsAsTheyStand() {
      return target("SELECT team, trim_scale(amount) FROM ods.@_sum ORDER BY 1");
    }

    List<String> target(String sql) {
      return own.rows(named(sql));
    }

    SourceStatus status() {
      return tidemark().overview().status().sources().stream()
          .filter(status -> status.name().equals(name))
          .findAny()
          .orElseThrow();
    }

    UUID generation() {
      return tidemark().definitions().catalog().source(name).generation();
    }
  }
}
