package io.tidemark.system.cluster;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.model.json.Json;
import io.tidemark.system.Installation;
import io.tidemark.testing.Ports;
import io.tidemark.testing.process.HttpCalls;
import io.tidemark.testing.process.Launcher;
import io.tidemark.testing.process.NodeProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Real nodes on one database, with a network between them that the test can cut. */
final class Nodes implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(90);

  private final List<NodeProcess> processes = new ArrayList<>();
  private final List<Proxy> proxies = new ArrayList<>();
  private final Path folder;
  private volatile int isolated = -1;

  /** Starts all at once, and returns before they are ready. */
  Nodes(Path folder, String database, int count, String settings) throws IOException {
    this.folder = folder;
    Files.createDirectories(folder);
    launcher(folder).succeed("serve", "--help"); // Or each node would make the class archive.
    for (int node = 0; node < count; node++) {
      int port = Ports.free();
      int to = node;
      Proxy proxy = new Proxy(port, from -> (fromServer, bytes, length) -> verdict(from, to));
      proxies.add(proxy);
      Path file =
          Files.writeString(
              folder.resolve("node" + node + ".conf"),
              """
              pekko.remote.artery {
                canonical.port = %d
                bind.port = %d
                advanced.tcp.outbound-client-hostname = "%s"
              }
              %s"""
                  .formatted(proxy.port(), port, origin(node), settings));
      processes.add(
          launcher(folder)
              .with("TIDEMARK_CONFIG", file.toAbsolutePath().toString())
              .serve("--db", database, "--cluster", "127.0.0.1:" + port));
    }
  }

  /** Several young JVMs on a small machine would spend most of it on the optimising compiler. */
  static Launcher launcher(Path folder) {
    return Installation.shared()
        .launcher(folder)
        .with("TIDEMARK_TOKEN", Installation.TOKEN)
        .with("TIDEMARK_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
  }

  /** Applies a configuration that names no file. */
  static HttpCalls.Reply apply(HttpCalls node, String configuration) {
    return node.json(
        "POST", "/v1/definitions", Json.write(Map.of("text", configuration, "file", "/test.yaml")));
  }

  /** The template for each number from 0, which takes the place of its {@code #}. */
  static String numbered(int count, String template, String between) {
    return IntStream.range(0, count)
        .mapToObj(number -> template.replace("#", Integer.toString(number)))
        .collect(Collectors.joining(between));
  }

  static JsonNode json(HttpCalls.Reply reply) {
    return Json.read(reply.succeeded().body(), JsonNode.class);
  }

  static void until(String what, Callable<Boolean> holds) {
    await(what).atMost(PATIENCE).pollInterval(Duration.ofMillis(100)).until(holds);
  }

  /** Waits until each of the nodes sees just so many members, and all of them in service. */
  static void awaitCluster(List<NodeProcess> nodes) {
    List<String> allUp = Collections.nCopies(nodes.size(), "Up");
    for (NodeProcess node : nodes) {
      node.awaitReady();
      until(
          node.url() + " sees " + allUp,
          () -> {
            HttpCalls.Reply reply = node.http().get("/v1/cluster/members");
            return reply.status() == 200 && json(reply).findValuesAsText("status").equals(allUp);
          });
    }
  }

  NodeProcess get(int node) {
    return processes.get(node);
  }

  List<NodeProcess> all() {
    return processes;
  }

  Path folder() {
    return folder;
  }

  /** As {@code cluster members} shows it. */
  String address(int node) {
    return "127.0.0.1:" + proxies.get(node).port();
  }

  int at(String address) {
    return IntStream.range(0, processes.size())
        .filter(node -> address(node).equals(address))
        .findAny()
        .orElseThrow();
  }

  /** The node that coordinates the shards, whose loss costs most. */
  int oldest() {
    NodeProcess any = processes.stream().filter(NodeProcess::alive).findAny().orElseThrow();
    for (JsonNode member : json(any.http().get("/v1/cluster/members"))) {
      if (member.get("oldest").asBoolean()) {
        return at(member.get("address").asText());
      }
    }
    throw new IllegalStateException("no member is the oldest");
  }

  /** Starts those that have ended, and waits until all are in service. */
  void restore() {
    processes.stream().filter(node -> !node.alive()).forEach(NodeProcess::restart);
    awaitCluster(processes);
  }

  /** Cuts a node off from the others, though not from databases and clients. */
  void isolate(int node) {
    isolated = node;
  }

  void heal() {
    isolated = -1;
  }

  @Override
  public void close() throws IOException {
    processes.forEach(NodeProcess::kill);
    for (Proxy proxy : proxies) {
      proxy.close();
    }
  }

  private Proxy.Verdict verdict(InetAddress from, int to) {
    return to == isolated || from.getHostAddress().equals(origin(isolated))
        ? Proxy.Verdict.DROP
        : Proxy.Verdict.PASS;
  }

  // Each node calls from a loopback address of its own, by which the proxies know it.
  private static String origin(int node) {
    return "127.0.0." + (11 + node);
  }
}
