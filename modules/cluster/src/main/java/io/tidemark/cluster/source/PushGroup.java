package io.tidemark.cluster.source;

import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.request.Completion;
import io.tidemark.model.request.Receipt;
import io.tidemark.model.request.Request;
import io.tidemark.storage.queue.EarlierPushes;
import io.tidemark.storage.queue.EarlierPushes.Taken;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Pushes that waited together, and what becomes of each. They commit as one event. */
record PushGroup(List<Completion> completions, List<Runnable> answers) implements SourceCommand {

  /** Looks up which of the pushes were taken before. All earlier requests must be in the log. */
  static PushGroup decide(
      List<SourceCommand.AcceptPush> pushes, long head, Identity source, Services services) {
    List<String> names =
        pushes.stream().flatMap(push -> push.receipt().stream()).map(Receipt::name).toList();
    // With no key, only the batch shows that the same message came twice.
    List<UUID> ids =
        pushes.stream()
            .filter(push -> push.receipt().isEmpty())
            .map(push -> push.content().batch().id())
            .toList();
    EarlierPushes known = services.sourceLog(source.generation()).earlierPushes(names, ids);
    Map<String, Taken> keys = new HashMap<>(known.byKey());
    Map<UUID, Long> batches = new HashMap<>(known.byBatch());
    List<Completion> completions = new ArrayList<>();
    List<Runnable> answers = new ArrayList<>();
    for (SourceCommand.AcceptPush push : pushes) {
      Batch batch = push.content().batch();
      Reply reply = earlier(push, keys, batches).orElse(null);
      boolean outdated =
          push.assumedCatalog().filter(assumed -> assumed < known.catalog()).isPresent();
      // A key that this generation knows means nothing once another has taken its place.
      if (outdated && (reply == null || push.receipt().isPresent())) {
        reply = new SourceCommand.Outdated();
      } else if (reply == null) {
        long number = head + completions.size() + 1;
        Request request =
            new Request(
                push.request(),
                number,
                Pushes.MODE,
                push.label(),
                push.content(),
                push.began(),
                Instant.now());
        completions.add(
            new Completion(request, Optional.empty(), push.receipt().stream().toList()));
        push.receipt()
            .ifPresent(
                receipt ->
                    keys.put(receipt.name(), new Taken(receipt.digest(), number, batch.rows())));
        if (batch.rows() > 0) {
          batches.put(batch.id(), number);
        }
        reply = new SourceCommand.Accepted(number, batch.rows(), false);
      }
      Reply answer = reply;
      answers.add(() -> push.replyTo().tell(answer));
    }
    return new PushGroup(completions, answers);
  }

  static PushGroup refused(List<SourceCommand.AcceptPush> pushes, Problem problem) {
    return new PushGroup(
        List.of(),
        List.of(() -> pushes.forEach(push -> push.replyTo().tell(new Reply.Refusal(problem)))));
  }

  private static Optional<Reply> earlier(
      SourceCommand.AcceptPush push, Map<String, Taken> keys, Map<UUID, Long> batches) {
    Batch batch = push.content().batch();
    if (push.receipt().isEmpty()) {
      return Optional.ofNullable(batches.get(batch.id()))
          .map(number -> new SourceCommand.Accepted(number, batch.rows(), false));
    }
    Receipt receipt = push.receipt().get();
    return Optional.ofNullable(keys.get(receipt.name()))
        .map(
            taken ->
                taken.digest().equals(receipt.digest())
                    ? new SourceCommand.Accepted(taken.request(), taken.rows(), true)
                    : new Reply.Refusal(
                        new Problem(
                            ErrorCode.REFUSED,
                            "The idempotency key \""
                                + receipt.name()
                                + "\" was used for request "
                                + taken.request()
                                + ", which had other content.",
                            "Nothing was added. Use a new key for new content.")));
  }
}
