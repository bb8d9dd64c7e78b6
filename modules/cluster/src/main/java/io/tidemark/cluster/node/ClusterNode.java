package io.tidemark.cluster.node;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.tidemark.cluster.api.Activity;
import io.tidemark.cluster.api.Sources;
import io.tidemark.cluster.api.Tidemark;
import io.tidemark.cluster.catalog.ClusterDefinitions;
import io.tidemark.cluster.catalog.SharedFolders;
import io.tidemark.cluster.queue.ClusterSubscribers;
import io.tidemark.cluster.queue.DeltaQueue;
import io.tidemark.cluster.queue.QueueCommand;
import io.tidemark.cluster.source.ClusterSources;
import io.tidemark.cluster.source.DataSource;
import io.tidemark.cluster.source.SourceCommand;
import io.tidemark.cluster.store.ClusterStores;
import io.tidemark.cluster.store.Downstream;
import io.tidemark.cluster.store.Ods;
import io.tidemark.cluster.store.StoreCommand;
import io.tidemark.cluster.wire.Entities;
import io.tidemark.extract.Extractors;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.storage.catalog.CatalogStore;
import io.tidemark.storage.database.Databases;
import io.tidemark.storage.pack.PackageStore;
import io.tidemark.storage.queue.Subscriptions;
import io.tidemark.storage.store.StoreTables;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.Done;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.setup.ActorSystemSetup;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.persistence.Persistence;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One member of the cluster: its actor system, with the sharded actors that it hosts. */
public final class ClusterNode implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterNode.class);
  private static final String DISPATCHERS = "tidemark.dispatchers.";
  private static final Duration LAST_ACTORS = Duration.ofSeconds(3);

  private final ActorSystem<Void> system;
  private final Arbiter arbiter;
  private final Extractors extractors = new Extractors();
  private final Tidemark tidemark;
  private final CompletableFuture<Void> up = new CompletableFuture<>();
  private final CompletableFuture<Boolean> terminated;
  // Threads of their own, so that no amount of work can make this node look dead.
  private final ScheduledExecutorService clock =
      Executors.newScheduledThreadPool(
          3, new ThreadFactoryBuilder().setNameFormat("tidemark-clock-%d").setDaemon(true).build());

  /**
   * Returns once the node is a member in service.
   *
   * @param overrides settings that go before Tidemark's own
   * @param port 0 for any
   */
  public static ClusterNode start(
      Databases databases, Config overrides, String host, int port, Activity activity) {
    Config config =
        ConfigFactory.load(
            overrides
                .withFallback(
                    ConfigFactory.parseMap(
                        Map.of(
                            "pekko.remote.artery.canonical.hostname",
                            host,
                            "pekko.remote.artery.canonical.port",
                            port)))
                .withFallback(ConfigFactory.parseResources("tidemark-cluster.conf")));
    Remoting.check(config);
    ActorSystemSetup setup =
        ActorSystemSetup.create(
            BootstrapSetup.create(config), new JournalDatabase.Pool(databases.own().dataSource()));
    ActorSystem<Void> system = ActorSystem.create(Behaviors.empty(), "tidemark", setup);
    try {
      ClusterNode node = new ClusterNode(system, databases, activity);
      CompletableFuture.anyOf(node.up, node.terminated)
          .completeOnTimeout(
              false, config.getDuration("tidemark.join-within").toMillis(), TimeUnit.MILLISECONDS)
          .join();
      if (!node.up.isDone()) {
        node.close();
        throw ErrorCode.UNAVAILABLE.because(
            "This node could not join the cluster.",
            "All nodes of one database must reach each other at their --cluster addresses, and"
                + " have certificates of the same authority.");
      }
      return node;
    } catch (RuntimeException e) {
      system.terminate();
      throw e;
    }
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // The clock's tasks catch their failures, and end with it.
  private ClusterNode(ActorSystem<Void> system, Databases databases, Activity activity) {
    this.system = system;
    CompletableFuture<Done> stopped = stopped(system);
    Cluster cluster = Cluster.get(system);
    cluster.registerOnMemberUp(
        () -> {
          up.complete(null);
        });
    arbiter =
        new Arbiter(
            cluster,
            databases,
            system.settings().config().getDuration("tidemark.evict-after"),
            threads("bookkeeping"));
    clock.scheduleWithFixedDelay(arbiter, 0, Arbiter.PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    // The journal takes a second to start, which need not wait for the first source.
    threads("reading").execute(() -> Persistence.get(system).journalFor("", ConfigFactory.empty()));

    Services services = services(databases, Arbiter.name(cluster.selfAddress()), activity);
    services.sources().host(source -> DataSource.create(source, services), Props.empty());
    services
        .queues()
        .host(
            feed -> DeltaQueue.create(feed, services),
            DispatcherSelector.fromConfig(DISPATCHERS + "bookkeeping"));
    services.stores().host(store -> Ods.create(store, services), Props.empty());
    up.thenRun(
        () ->
            clock.scheduleWithFixedDelay(
                new Waker(services, arbiter::leads),
                0,
                Waker.PERIOD.toMillis(),
                TimeUnit.MILLISECONDS));

    Downstream downstream = new Downstream(services);
    Sources sources = new ClusterSources(services, downstream);
    tidemark =
        new Tidemark(
            new ClusterDefinitions(
                services, new SharedFolders(system, services.threads().bookkeeping())),
            sources,
            new ClusterStores(services, downstream, sources),
            new ClusterSubscribers(services, sources),
            new ClusterOverview(services, arbiter),
            arbiter);
    terminated =
        stopped.thenApply(
            done -> {
              release();
              return !wasDowned();
            });
  }

  /**
   * Pekko waits without limit for its last actors and for remoting's streams, which can stall
   * (apache/pekko#3317). The node is out of the cluster by then, so it need not wait for them.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // All are the one future that this returns.
  private static CompletableFuture<Done> stopped(ActorSystem<?> system) {
    CompletableFuture<Done> stopped = new CompletableFuture<>();
    system.getWhenTerminated().thenAccept(stopped::complete);
    CoordinatedShutdown.get(system)
        .addTask(
            CoordinatedShutdown.PhaseBeforeActorSystemTerminate(),
            "limit-the-wait",
            () -> {
              stopped.completeOnTimeout(
                  Done.getInstance(), LAST_ACTORS.toMillis(), TimeUnit.MILLISECONDS);
              return CompletableFuture.completedFuture(Done.getInstance());
            });
    return stopped;
  }

  public ActorSystem<?> system() {
    return system;
  }

  public Tidemark tidemark() {
    return tidemark;
  }

  /** Completes when the node has stopped: with true if it left, and with false if it was downed. */
  public CompletionStage<Boolean> terminated() {
    return terminated;
  }

  /**
   * Runs {@code drain} before this node's actors go, when it leaves. A node that was downed has no
   * work to finish.
   */
  public void beforeLeaving(Runnable drain) {
    CoordinatedShutdown.get(system)
        .addTask(
            CoordinatedShutdown.PhaseServiceRequestsDone(),
            "drain",
            () ->
                CompletableFuture.runAsync(wasDowned() ? () -> {} : drain, clock)
                    .thenApply(drained -> Done.getInstance()));
  }

  /** Hands this node's actors to the others, and leaves. */
  @Override
  public void close() {
    system.terminate();
    terminated.join();
  }

  private Services services(Databases databases, String node, Activity activity) {
    PackageStore packages = new PackageStore(databases.own());
    return new Services(
        node,
        databases,
        new CatalogStore(databases.own()),
        packages,
        new Subscriptions(databases.own()),
        extractors,
        new StoreTables(databases, packages),
        new Entities<>(system, SourceCommand.class, "DataSource"),
        new Entities<>(system, QueueCommand.class, "DeltaQueue"),
        new Entities<>(system, StoreCommand.class, "Ods"),
        new Services.Threads(
            threads("reading"),
            threads("applying"),
            threads("bookkeeping"),
            threads("housekeeping")),
        activity);
  }

  private Executor threads(String name) {
    return system.dispatchers().lookup(DispatcherSelector.fromConfig(DISPATCHERS + name));
  }

  private boolean wasDowned() {
    return CoordinatedShutdown.get(system)
        .getShutdownReason()
        .filter(CoordinatedShutdown.clusterDowningReason()::equals)
        .isPresent();
  }

  private void release() {
    clock.shutdownNow();
    extractors.close();
    try {
      arbiter.retire();
    } catch (TidemarkException e) {
      LOG.debug("The next node to start will remove this one's row", e);
    }
  }
}
