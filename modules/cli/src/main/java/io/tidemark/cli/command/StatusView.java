package io.tidemark.cli.command;

import io.tidemark.cli.output.Terminal;
import io.tidemark.cli.output.Text;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.Problem;
import io.tidemark.model.report.QueueStatus;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.report.Status;
import io.tidemark.model.report.StoreStatus;
import io.tidemark.model.report.SubscriberStatus;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.model.request.Observation;
import java.util.Map;
import java.util.Optional;

/** The status for people. */
record StatusView(Terminal terminal) {
  void print(Status status) {
    if (status.sources().isEmpty() && status.stores().isEmpty()) {
      terminal.print("Nothing is applied yet. Start with: tidemark apply FILE");
      terminal.print("");
    }
    for (SourceStatus source : status.sources()) {
      source(source);
    }
    for (StoreStatus store : status.stores()) {
      store(store);
    }
    terminal.print(ClusterCommands.table(status.nodes()));
  }

  private void source(SourceStatus source) {
    boolean loading = source.state() == SourceStatus.State.LOADING;
    terminal.print(
        "source "
            + source.name()
            + ": "
            + source.state()
            + (loading ? ", " + Text.count(source.rowsRead(), "row") + " read" : ""));
    line("reads", source.origin());
    for (Map.Entry<String, String> part : source.pointer().entrySet()) {
      line("pointer", part.getKey() + " " + part.getValue());
    }
    if (source.observation().isPresent()) {
      Observation seen = source.observation().get();
      line("guarantee", seen.guarantee());
      line("held by", seen.heldBy().orElse(""));
      line("note", String.join("\n", seen.notes()));
    }
    line("sees", String.join(", ", source.sees()));
    line("last load", source.lastLoad().isPresent() ? Text.relative(source.lastLoad().get()) : "");
    line("next load", source.nextLoad().isPresent() ? Text.relative(source.nextLoad().get()) : "");
    end(source.problem(), source.queue());
  }

  private void store(StoreStatus store) {
    terminal.print("store " + store.name() + ": " + store.state());
    line("table", store.table() + " (" + store.kind() + ")");
    for (FeedName feed : store.from()) {
      line("from", feed.kind() + " " + feed.name());
    }
    if (store.quarantined() > 0) {
      String rows = Text.count(store.quarantined(), "row");
      line("errors", rows + "; see: tidemark errors list " + store.name());
    }
    if (store.verified().isPresent()) {
      VerifyReport report = store.verified().get();
      line("verified", Text.relative(report.at()) + ": " + VerifyCommand.summary(report));
    }
    end(store.problem(), store.queue());
  }

  private void end(Optional<Problem> problem, QueueStatus queue) {
    if (queue.head() > 0) {
      line("requests", "up to " + queue.head() + ", " + Text.bytes(queue.bytes()) + " kept");
    }
    for (SubscriberStatus subscriber : queue.subscribers()) {
      String kind = subscriber.store() ? "store " : "subscriber ";
      line("feeds", kind + subscriber.name() + ": " + lag(subscriber));
    }
    line("PROBLEM", problem.isPresent() ? problem.get().message() : "");
    terminal.print("");
  }

  static String lag(SubscriberStatus subscriber) {
    if (subscriber.state() == SubscriberStatus.State.WAITING) {
      return "waits for its init";
    } else if (subscriber.state() == SubscriberStatus.State.ENDED) {
      return "ended for staying away, and must start over";
    } else if (subscriber.lagRequests() == 0) {
      return "no lag";
    }
    return Text.count(subscriber.lagRequests(), "request")
        + " and "
        + Text.count(subscriber.lagRows(), "row")
        + " behind"
        + subscriber.lagSince().map(since -> ", since " + Text.relative(since)).orElse("");
  }

  /** Prints nothing for an empty text. */
  private void line(String label, String text) {
    String lead = "  " + label + " ".repeat(11 - label.length());
    for (String line : text.isEmpty() ? new String[0] : text.split("\n", -1)) {
      terminal.print(lead + line);
      lead = " ".repeat(lead.length());
    }
  }
}
