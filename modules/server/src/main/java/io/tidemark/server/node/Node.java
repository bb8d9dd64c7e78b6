package io.tidemark.server.node;

import com.google.common.net.HostAndPort;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import io.tidemark.client.api.DatabaseAddress;
import io.tidemark.cluster.api.Tidemark;
import io.tidemark.cluster.node.ClusterNode;
import io.tidemark.model.definition.Login;
import io.tidemark.server.embedded.DataFolder;
import io.tidemark.server.embedded.EmbeddedDatabase;
import io.tidemark.server.http.HttpApi;
import io.tidemark.server.http.HttpSettings;
import io.tidemark.server.metrics.Metrics;
import io.tidemark.server.token.Tokens;
import io.tidemark.storage.database.Databases;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running Tidemark: its database, its part of the cluster and its HTTP listener. */
public final class Node implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  private final Parts parts;
  private final ClusterNode cluster;
  private final HttpApi api;
  private final String url;
  private final String token;

  /** Returns once the node takes calls. If it cannot, it stops what it has started and throws. */
  public static Node start(NodeSettings settings) {
    Parts parts = new Parts();
    try {
      return new Node(settings, parts);
    } catch (RuntimeException e) {
      parts.close();
      throw e instanceof ConfigException wrong ? PekkoSettings.refusal(wrong) : e;
    }
  }

  private Node(NodeSettings settings, Parts parts) {
    this.parts = parts;
    if (settings.temporary()) {
      Logging.quieten();
    }
    Address http = Address.available("--http", settings.http());
    Address remoting =
        settings
            .cluster()
            .map(written -> Address.available("--cluster", written))
            .orElse(Address.ANY_LOCAL_PORT);
    Config pekko =
        PekkoSettings.read(variable("TIDEMARK_CONFIG"))
            .withFallback(
                settings
                    .clusterTls()
                    .map(ClusterCertificates::settings)
                    .orElse(ConfigFactory.empty()));
    // The other core reads Pekko's defaults and sets up the metrics while the database starts.
    CompletableFuture<Metrics> metrics =
        CompletableFuture.supplyAsync(
            () -> {
              ConfigFactory.defaultReference();
              return new Metrics();
            });

    Login login;
    DatabaseAddress database;
    if (settings.db().isPresent()) {
      login = Login.of(settings.db().get());
      database = DatabaseAddresses.withoutPassword(login);
    } else {
      EmbeddedDatabase embedded = parts.add(EmbeddedDatabase.start(settings.data()));
      login = embedded.owner();
      database = DatabaseAddresses.withPassword(embedded.reader());
    }
    Databases databases = parts.add(new Databases(login));
    token = variable("TIDEMARK_TOKEN").orElseGet(() -> ownToken(settings));

    cluster =
        parts.add(
            ClusterNode.start(databases, pekko, remoting.host(), remoting.port(), metrics.join()));
    HttpSettings listener =
        new HttpSettings(http.host(), http.port(), token, settings.tls(), database);
    api =
        parts.add(
            HttpApi.start(
                cluster.system(), cluster.tidemark(), databases.own(), listener, metrics.join()));
    cluster.beforeLeaving(api::close);
    url =
        (settings.tls().isPresent() ? "https://" : "http://")
            + HostAndPort.fromParts(http.reachableHost(), api.port());
    LOG.info("Ready at {}, with the database {}", url, login);
  }

  public String url() {
    return url;
  }

  public Tidemark tidemark() {
    return cluster.tidemark();
  }

  /** The token that may do everything. */
  public String token() {
    return token;
  }

  /** Waits until the node is out of the cluster, and stops the rest. Gives 1 if it was downed. */
  public int awaitExit() {
    boolean orderly = cluster.terminated().toCompletableFuture().join();
    if (!orderly) {
      LOG.error("This node is no longer in the cluster, and exits. Start it again to rejoin.");
      api.abandon();
    }
    close();
    return orderly ? 0 : 1;
  }

  /** Lets calls finish, hands its work to the other nodes and stops. SIGTERM does the same. */
  @Override
  public void close() {
    parts.close();
  }

  private static String ownToken(NodeSettings settings) {
    return settings.temporary() ? Tokens.newSecret() : DataFolder.token(settings.data());
  }

  private static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }
}
