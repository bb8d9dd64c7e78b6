package io.tidemark.storage.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.definition.Login;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.request.Completion;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Receipt;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.database.Databases;
import io.tidemark.storage.queue.EarlierPushes.Taken;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class EarlierPushesTest {
  private final TestDatabase db = TestPostgres.shared().newDatabase();

  @Test
  void sourceKnowsItsOwnKeysAndBatches() {
    try (Databases databases = new Databases(Login.of(db.url()))) {
      db.execute("UPDATE tidemark.catalog SET version = 7");
      SourceLog log = new SourceLog(databases.own(), UUID.randomUUID());
      SourceLog other = new SourceLog(databases.own(), UUID.randomUUID());
      UUID batch = UUID.randomUUID();
      log.publish(List.of(push(1, batch), push(2, UUID.randomUUID(), new Receipt("key", "abc"))));
      List<String> keys = List.of("key", "new");
      List<UUID> batches = List.of(batch, UUID.randomUUID());

      assertThat(log.earlierPushes(keys, batches))
          .isEqualTo(
              new EarlierPushes(7, Map.of("key", new Taken("abc", 2, 5)), Map.of(batch, 1L)));
      EarlierPushes none = new EarlierPushes(7, Map.of(), Map.of());
      assertThat(other.earlierPushes(keys, batches)).isEqualTo(none);
      assertThat(log.earlierPushes(List.of(), List.of())).isEqualTo(none);
    }
  }

  private static Completion push(long number, UUID batch, Receipt... receipts) {
    Shape shape = new Shape(List.of(), List.of(), List.of());
    Content content = Content.changes(new Batch(batch, 1, 5, 50), shape, Content.Keys.REPEATED);
    Request request =
        new Request(
            UUID.randomUUID(), number, "push", "body", content, Instant.EPOCH, Instant.EPOCH);
    return new Completion(request, Optional.empty(), List.of(receipts));
  }
}
