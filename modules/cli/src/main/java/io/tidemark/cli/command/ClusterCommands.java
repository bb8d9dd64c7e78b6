package io.tidemark.cli.command;

import io.tidemark.cli.output.Table;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.model.report.Member;
import io.tidemark.server.node.ClusterCertificates;
import java.util.List;
import java.util.Map;

/** The cluster's membership. */
final class ClusterCommands {
  private static final Argument ADDRESS =
      Argument.positional("ADDRESS", "The node, as \"cluster members\" lists it.");
  private static final Argument FOLDER = Argument.positional("DIR", "The folder to put them in.");

  private ClusterCommands() {}

  static List<Command> all() {
    return List.of(
        new Command(
            "cluster members",
            "List the nodes.",
            List.of(),
            List.of("cluster members"),
            invocation -> {
              List<Member> members = invocation.client().members();
              return invocation.show(members, table(members));
            }),
        new Command(
            "cluster leave",
            "Ask a node to hand over its work and exit.",
            List.of(ADDRESS),
            List.of("cluster leave 127.0.0.1:7482"),
            invocation -> {
              String address = invocation.text(ADDRESS);
              invocation.client().leave(address);
              return invocation.say(Map.of("leaving", address), address + " is leaving.");
            }),
        new Command(
            "cluster down",
            "Declare a node dead, so that the others take over its work.",
            List.of(ADDRESS),
            List.of("cluster down 127.0.0.1:7482"),
            invocation -> {
              String address = invocation.text(ADDRESS);
              invocation.client().down(address);
              return invocation.say(Map.of("down", address), address + " is declared down.");
            }),
        new Command(
            "cluster certificates",
            "Make the certificates with which nodes prove themselves to each other.",
            List.of(FOLDER),
            List.of("cluster certificates tls"),
            ClusterCommands::certificates));
  }

  private static int certificates(Invocation invocation) {
    String folder = invocation.text(FOLDER);
    new ClusterCertificates(invocation.path(folder)).make();
    return invocation.say(
        Map.of("folder", folder),
        "Copy " + folder + " to each node, keep it secret, and name it with serve --cluster-tls.");
  }

  static Table table(List<Member> members) {
    Table table = new Table("NODE", "STATUS");
    for (Member member : members) {
      table.add(
          member.address(),
          member.status()
              + (member.reachable() ? "" : ", unreachable")
              + (member.oldest() && members.size() > 1 ? ", oldest" : ""));
    }
    return table;
  }
}
