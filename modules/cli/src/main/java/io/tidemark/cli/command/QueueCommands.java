package io.tidemark.cli.command;

import io.tidemark.cli.output.Table;
import io.tidemark.cli.output.Text;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.TidemarkClient;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.QueueStatus;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.Status;
import io.tidemark.model.report.SubscriberStatus;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists requests, delivers them again and undoes them. */
final class QueueCommands {

  private static final Argument FROM =
      Argument.option("--from", "REQUEST", "The first request to repeat. Default: the latest.");
  private static final Argument REQUEST =
      Argument.option("--request", "REQUEST", "The same as --from.");
  private static final Argument SUBSCRIBER =
      Argument.option("--to", "NAME", "The store or outside subscriber. Default: the only one.");
  private static final Argument LAST_KEPT =
      Argument.option("--to", "REQUEST", "The last of the store's own requests that stays.")
          .mandatory();

  private QueueCommands() {}

  static Command requests() {
    return new Command(
        "requests",
        "List the requests of a source, or of a store's change log.",
        List.of(FeedChoice.FEED, Paging.LIMIT, Paging.BEFORE),
        List.of("requests items", "requests store items --limit 5"),
        QueueCommands::list);
  }

  static Command repeat() {
    return new Command(
        "repeat",
        "Deliver retained requests again, unless a store would count them twice.",
        List.of(FeedChoice.FEED, FROM, REQUEST, SUBSCRIBER),
        List.of("repeat items --from 12 --to billing"),
        QueueCommands::deliverAgain);
  }

  static Command rollback() {
    return new Command(
        "rollback",
        "Undo a store's later requests, downstream too, and pause it.",
        List.of(ShowCommand.STORE, LAST_KEPT),
        List.of("rollback items --to 6"),
        QueueCommands::undo);
  }

  private static int list(Invocation invocation) {
    FeedName feed = FeedChoice.preferringSource(invocation);
    List<RequestReport> requests =
        Paging.oldestFirst(invocation, invocation.client().feed(feed)::requests);
    Table table = new Table("REQUEST", "MODE", "ROWS", "SIZE", "BEGAN", "TIME", "SELECTION");
    for (RequestReport request : requests) {
      table.add(
          Long.toString(request.request()),
          request.mode(),
          Text.number(request.rows()),
          Text.bytes(request.bytes()),
          Text.time(request.began()),
          Text.duration(Duration.between(request.began(), request.ended())),
          request.selection());
    }
    return invocation.show(requests, table);
  }

  private static int deliverAgain(Invocation invocation) {
    FeedName feed = FeedChoice.preferringSource(invocation);
    TidemarkClient client = invocation.client();
    String name = invocation.find(SUBSCRIBER).orElseGet(() -> onlySubscriber(invocation, feed));
    long from =
        invocation
            .number(FROM)
            .or(() -> invocation.number(REQUEST))
            .orElseGet(() -> queue(client.status(), feed).head());
    SubscriberStatus subscriber = client.subscriber(feed, name).repeat(from);
    invocation.say(subscriber, name + " gets " + feed + " again from request " + from + ".");
    return subscriber.store() ? Downstream.await(invocation, feed) : 0;
  }

  private static String onlySubscriber(Invocation invocation, FeedName feed) {
    List<String> names =
        queue(invocation.client().status(), feed).subscribers().stream()
            .map(SubscriberStatus::name)
            .toList();
    if (names.size() != 1) {
      throw invocation.wrong("Name a subscriber with --to: " + feed + " has " + names + ".");
    }
    return names.get(0);
  }

  private static QueueStatus queue(Status status, FeedName feed) {
    Map<String, QueueStatus> queues = new HashMap<>();
    if (feed.isSource()) {
      status.sources().forEach(source -> queues.put(source.name(), source.queue()));
    } else {
      status.stores().forEach(store -> queues.put(store.name(), store.queue()));
    }
    return Optional.ofNullable(queues.get(feed.name()))
        .orElseThrow(() -> FeedChoice.unknown(feed.name(), queues.keySet()));
  }

  private static int undo(Invocation invocation) {
    String store = invocation.text(ShowCommand.STORE);
    long to = invocation.number(LAST_KEPT).orElseThrow();
    RequestReport request = invocation.client().store(store).rollback(to);
    invocation.say(
        request,
        "%s is back at request %d, by request %d with %s."
            .formatted(store, to, request.request(), Text.count(request.rows(), "image")));
    return Downstream.await(invocation, FeedName.store(store));
  }
}
