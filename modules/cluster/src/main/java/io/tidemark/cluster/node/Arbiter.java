package io.tidemark.cluster.node;

import com.google.common.collect.Streams;
import io.tidemark.cluster.api.Membership;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.report.Member;
import io.tidemark.storage.database.Database;
import io.tidemark.storage.database.Databases;
import io.tidemark.storage.database.Run;
import io.tidemark.storage.node.NodeRegistry;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.apache.pekko.actor.Address;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.cluster.MemberStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Joins this node to the cluster and settles who stays in it, through the shared database.
 *
 * <p>Pekko's resolvers cannot keep either of two nodes, and its lease stays with a holder that dies
 * next. Here a side throws out the nodes that it cannot reach by deleting their rows, which only a
 * node that still has its own row can do. The smaller side waits longer, so it loses if the larger
 * one is alive. A node that finds its row gone downs itself.
 */
final class Arbiter implements Membership, Runnable {
  static final Duration PERIOD = Duration.ofMillis(500);

  private static final Logger LOG = LoggerFactory.getLogger(Arbiter.class);
  private static final Duration MINORITY_DELAY = Duration.ofSeconds(3);
  private static final Duration JOIN_AGAIN = Duration.ofSeconds(2);
  private static final int PROBE_MILLIS = 1000;

  private final Cluster cluster;
  private final Databases databases;
  private final Executor background;
  private final NodeRegistry registry;
  private final long self;
  private final Duration evictAfter;
  private Set<Long> lastRegistered = Set.of();
  private Set<Long> unreachable = Set.of();
  private Instant unreachableSince = Instant.now();
  private Instant triedToJoin = Instant.MIN;
  private volatile boolean databaseAnswers = true;

  Arbiter(Cluster cluster, Databases databases, Duration evictAfter, Executor background) {
    this.cluster = cluster;
    this.databases = databases;
    this.evictAfter = evictAfter;
    this.background = background;
    self = cluster.selfUniqueAddress().longUid();
    Address address = cluster.selfAddress();
    registry =
        new NodeRegistry(
            databases,
            new NodeRegistry.Entry(
                self, address.getHost().orElseThrow(), address.getPort().orElseThrow()));
    registry.register();
  }

  @Override
  public void run() {
    try {
      step();
      databaseAnswers = true;
    } catch (RuntimeException e) {
      if (databaseAnswers) {
        LOG.warn("{}", Problem.of(e).cause());
      }
      databaseAnswers = false;
      // What was seen before the outage proves nothing now.
      unreachable = Set.of();
    }
  }

  private void step() {
    // The view first: a node registers before it joins, so one in this view without a row is out.
    ClusterEvent.CurrentClusterState view = cluster.state();
    boolean member = Streams.stream(view.getMembers()).anyMatch(known -> uid(known) == self);
    Set<Long> registered = registry.reportIn(member);
    if (!registered.containsAll(lastRegistered) || lastRegistered.isEmpty()) {
      endOustedSessions();
    }
    lastRegistered = registered;
    if (!member) {
      if (registered.contains(self)) {
        join();
      }
      return;
    }
    Streams.stream(view.getMembers())
        .filter(known -> !registered.contains(uid(known)) && known.status() != MemberStatus.down())
        .filter(known -> registered.contains(self) || uid(known) == self)
        .forEach(
            out -> {
              LOG.warn("Node {} is no longer part of the cluster", name(out.address()));
              cluster.down(out.address());
            });
    evictUnreachable(view, registered);
  }

  // Before the new owners start, so that no lock of a frozen node is in their way.
  private void endOustedSessions() {
    List<Run> ousted = registry.endOustedSessions();
    for (Database other : databases.others()) {
      background.execute(
          () -> {
            try {
              Run.oust(other, ousted);
            } catch (RuntimeException e) {
              LOG.debug("Its stores will each end their former writer's session", e);
            }
          });
    }
  }

  private void join() {
    if (triedToJoin.plus(JOIN_AGAIN).isBefore(Instant.now()) && !cluster.isTerminated()) {
      triedToJoin = Instant.now();
      List<NodeRegistry.Entry> seeds = registry.seeds(Arbiter::mayBeAlive);
      if (seeds.isEmpty()) {
        return;
      }
      NodeRegistry.Entry seed = seeds.get(ThreadLocalRandom.current().nextInt(seeds.size()));
      Address own = cluster.selfAddress();
      LOG.debug("Joining through {}:{}", seed.host(), seed.port());
      cluster.join(new Address(own.protocol(), own.system(), seed.host(), seed.port()));
    }
  }

  private void evictUnreachable(ClusterEvent.CurrentClusterState view, Set<Long> registered) {
    Set<Long> now =
        view.getUnreachable().stream()
            .map(Arbiter::uid)
            .filter(uid -> uid != self && registered.contains(uid))
            .collect(Collectors.toSet());
    if (!now.equals(unreachable)) {
      unreachable = now;
      unreachableSince = Instant.now();
    }
    boolean minority = 2L * now.size() > Streams.stream(view.getMembers()).count();
    if (!now.isEmpty()
        && unreachableSince
            .plus(evictAfter)
            .plus(minority ? MINORITY_DELAY : Duration.ZERO)
            .isBefore(Instant.now())) {
      registry.evict(now);
    }
  }

  /** Takes this node's row out, once it has left. */
  void retire() {
    try (registry) {
      registry.evict(List.of(self));
    }
  }

  boolean leads() {
    return cluster.selfAddress().equals(cluster.state().getLeader());
  }

  @Override
  public boolean ready() {
    return databaseAnswers
        && !cluster.isTerminated()
        && cluster.selfMember().status() == MemberStatus.up();
  }

  @Override
  public List<Member> members() {
    ClusterEvent.CurrentClusterState view = cluster.state();
    Optional<org.apache.pekko.cluster.Member> oldest =
        Streams.stream(view.getMembers()).min(org.apache.pekko.cluster.Member.ageOrdering());
    return Streams.stream(view.getMembers())
        .map(
            member -> {
              boolean reachable = !view.getUnreachable().contains(member);
              return new Member(
                  name(member.address()),
                  reachable ? member.status().toString() : "Unreachable",
                  reachable,
                  oldest.equals(Optional.of(member)));
            })
        .toList();
  }

  @Override
  public void leave(String address) {
    cluster.leave(named(address).address());
  }

  @Override
  public void down(String address) {
    registry.evict(List.of(uid(named(address))));
  }

  private org.apache.pekko.cluster.Member named(String address) {
    return Streams.stream(cluster.state().getMembers())
        .filter(member -> name(member.address()).equals(address))
        .findAny()
        .orElseThrow(
            () ->
                ErrorCode.NOT_FOUND.because(
                    "No node has the address " + address + ".", "See tidemark cluster members."));
  }

  static String name(Address address) {
    return address.getHost().orElseThrow() + ":" + address.getPort().orElseThrow();
  }

  private static long uid(org.apache.pekko.cluster.Member member) {
    return member.uniqueAddress().longUid();
  }

  // Only a refusal proves that a node is gone; silence may be the network.
  private static boolean mayBeAlive(NodeRegistry.Entry node) {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(node.host(), node.port()), PROBE_MILLIS);
      return true;
    } catch (IOException e) {
      return !(e instanceof ConnectException);
    }
  }
}
