package io.tidemark.cli.command;

import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.model.report.PlanReport;
import io.tidemark.server.http.TlsFiles;
import io.tidemark.server.node.ClusterCertificates;
import io.tidemark.server.node.Node;
import io.tidemark.server.node.NodeSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs a node. */
final class ServeCommand {
  static final Argument DB =
      Argument.option(
          "--db",
          "URL",
          "A PostgreSQL's JDBC URL (TIDEMARK_DB). Default: its own, in the data folder.");
  private static final Argument FILE = ConfigurationFile.FILE.optional();
  private static final Argument HTTP =
      Argument.option("--http", "HOST:PORT", "Where to serve HTTP. Default: 127.0.0.1:7480");
  private static final Argument CLUSTER =
      Argument.option("--cluster", "HOST:PORT", "Where other nodes reach this one.");
  private static final Argument CLUSTER_TLS =
      Argument.option(
          "--cluster-tls",
          "DIR",
          "The folder from \"cluster certificates\" (TIDEMARK_CLUSTER_TLS). Needed beyond loopback.");
  private static final Argument TLS_CERT =
      Argument.option("--tls-cert", "FILE", "Serve HTTPS with this PEM certificate chain.");
  private static final Argument TLS_KEY =
      Argument.option("--tls-key", "FILE", "The certificate's PEM key, in PKCS #8.");

  private ServeCommand() {}

  static Command command() {
    return new Command(
        "serve",
        "Run a node, and apply FILE once it is ready. Nodes with one --db form a cluster.",
        List.of(FILE, DB, HTTP, CLUSTER, CLUSTER_TLS, TLS_CERT, TLS_KEY),
        List.of(
            "serve tidemark.yaml",
            "serve --db 'jdbc:postgresql://db.example.com/tidemark?user=tidemark'"),
        ServeCommand::run);
  }

  private static int run(Invocation invocation) {
    Optional<ConfigurationFile> file =
        invocation.find(FILE).map(given -> ConfigurationFile.read(invocation).checked());
    NodeSettings settings =
        new NodeSettings(
            invocation.find(DB, "TIDEMARK_DB"),
            invocation.dataFolder(),
            invocation.find(HTTP).orElse("127.0.0.1:7480"),
            invocation.find(CLUSTER),
            false,
            tls(invocation),
            invocation
                .find(CLUSTER_TLS, "TIDEMARK_CLUSTER_TLS")
                .map(folder -> new ClusterCertificates(invocation.path(folder))));
    try (Node node = Node.start(settings)) {
      if (file.isPresent()) {
        PlanReport plan =
            node.tidemark()
                .definitions()
                .apply(file.get().text(), file.get().path(), false, Set.of());
        DefinitionCommands.describe(plan).forEach(invocation.terminal()::tell);
      }
      String url = node.url();
      invocation.show(
          Map.of("url", url), () -> invocation.terminal().tell("Tidemark is ready at " + url));
      invocation.terminal().out().flush();
      return node.awaitExit();
    }
  }

  private static Optional<TlsFiles> tls(Invocation invocation) {
    if (invocation.has(TLS_CERT) != invocation.has(TLS_KEY)) {
      throw invocation.wrong("--tls-cert and --tls-key go together.");
    }
    return invocation
        .find(TLS_CERT)
        .map(
            file -> new TlsFiles(invocation.path(file), invocation.path(invocation.text(TLS_KEY))));
  }
}
