package io.tidemark.cluster.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.cluster.wire.Reply;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.pekko.actor.typed.ActorRef;

/**
 * Work that callers ask for by an id and then wait on, a short while at a time. Asking again for an
 * id joins the wait, or gets the answer at once.
 */
final class Tickets {
  private static final int REMEMBERED = 256;

  private final Set<UUID> requested = new HashSet<>();
  private final Set<UUID> running = new HashSet<>();
  private final Map<ActorRef<Reply>, UUID> waiting = new HashMap<>();
  private final Map<UUID, Reply> answers = new LinkedHashMap<>();

  /** True if the id is new, so that work is called for. */
  @CanIgnoreReturnValue
  boolean await(UUID id, ActorRef<Reply> caller) {
    Reply answer = answers.get(id);
    if (answer != null) {
      caller.tell(answer);
      return false;
    }
    waiting.put(caller, id);
    return !running.contains(id) && requested.add(id);
  }

  void giveUp(ActorRef<Reply> caller, Reply meanwhile) {
    if (waiting.remove(caller) != null) {
      caller.tell(meanwhile);
    }
  }

  boolean anyRequested() {
    return !requested.isEmpty();
  }

  /** The work that starts now serves all that was asked for until now. */
  void start() {
    running.addAll(requested);
    requested.clear();
  }

  void finish(Reply answer) {
    waiting
        .entrySet()
        .removeIf(
            entry -> {
              boolean served = running.contains(entry.getValue());
              if (served) {
                entry.getKey().tell(answer);
              }
              return served;
            });
    running.forEach(id -> answers.put(id, answer));
    running.clear();
    answers.keySet().stream()
        .limit(Math.max(0, answers.size() - REMEMBERED))
        .toList()
        .forEach(answers::remove);
  }
}
