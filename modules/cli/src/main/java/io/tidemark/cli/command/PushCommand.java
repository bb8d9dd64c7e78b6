package io.tidemark.cli.command;

import io.tidemark.cli.output.Text;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.SourceClient;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.report.PushReport;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Pushes a file. */
final class PushCommand {
  private static final Argument SOURCE = Argument.positional("SOURCE", "A source with push: true.");
  private static final Argument FILE =
      Argument.positional("FILE", "CSV or JSON Lines; - for standard input.");
  private static final Argument ID =
      Argument.option("--id", "KEY", "The same key again is acknowledged and not applied again.");
  private static final Argument NO_WAIT =
      Argument.flag("--no-wait", "Return once it is durable, without waiting for the stores.");

  private PushCommand() {}

  static Command command() {
    return new Command(
        "push",
        "Send a file as one request, and wait until every store downstream has applied it.",
        List.of(SOURCE, FILE, ID, NO_WAIT),
        List.of("push orders orders.csv --id 2026-01-31", "push orders - < orders.jsonl"),
        PushCommand::run);
  }

  private static int run(Invocation invocation) {
    PushReport report = push(invocation);
    String request = "request " + report.request() + ", " + Text.count(report.rows(), "row");
    invocation.say(
        List.of(report),
        report.source() + ": " + (report.repeated() ? "already taken as " : "") + request);
    return invocation.has(NO_WAIT)
        ? 0
        : Downstream.await(invocation, FeedName.source(report.source()));
  }

  private static PushReport push(Invocation invocation) {
    SourceClient source = invocation.client().source(invocation.text(SOURCE));
    Optional<String> key = invocation.find(ID);
    if (invocation.text(FILE).equals("-")) {
      return source.push(invocation.terminal().in(), "standard input", key);
    }
    Path file = invocation.path(invocation.text(FILE));
    if (Files.isRegularFile(file) && Files.isReadable(file)) {
      // With a key of its own, a push whose reply is lost can be sent again and counts once.
      return source.push(file, key.orElseGet(() -> UUID.randomUUID().toString()));
    }
    try (InputStream pipe = new FileInputStream(file.toFile())) {
      return source.push(pipe, file.toString(), key);
    } catch (IOException e) {
      throw ErrorCode.INVALID.because(
          "Could not read " + e.getMessage() + ".", "Check its path.", e);
    }
  }
}
