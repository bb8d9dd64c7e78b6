package io.tidemark.cluster.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import io.tidemark.cluster.wire.JsonSerializer;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.pointer.WindowPointer;
import io.tidemark.model.request.Completion;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.Observation;
import io.tidemark.model.request.Receipt;
import io.tidemark.model.request.Request;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The files in {@code journal/} are what releases have stored. They must never change. */
class StoredEventsTest {
  private static final UUID LOAD = new UUID(1, 1);
  private static final Instant NOON = Instant.parse("2026-01-31T12:00:00.123456Z");
  private static final Selection SELECTION =
      new Selection(Map.of("team", new Condition.Equal("a")));
  private static final Shape SHAPE =
      new Shape(
          List.of(
              new Column("id", ColumnType.BIGINT, false),
              new Column("amount", ColumnType.of("numeric", 15, 2), true)),
          List.of("id"),
          List.of("amount"));
  private static final Content CONTENT =
      Content.stock(new Batch(new UUID(2, 2), 3, 400, 5000), SHAPE, Content.Keys.UNIQUE, SELECTION);
  private static final Observation SEEN =
      new Observation("exact", Optional.of("pid 7"), Optional.of(NOON), List.of("a note"));
  private static final Pointer POINTER =
      WindowPointer.ofInit(LocalDate.of(2026, 1, 31), Optional.empty());

  private final JsonSerializer serializer = new JsonSerializer((ExtendedActorSystem) null);

  static List<SourceEvent> events() {
    return List.of(
        new SourceEvent.LoadRequested(
            LOAD,
            new LoadOptions(
                UpdateMode.INIT_WITHOUT_DATA,
                SELECTION,
                Optional.of(LocalDate.of(2026, 1, 31)),
                true,
                false)),
        new SourceEvent.RequestCompleted(
            Optional.of(LOAD), completion(1, Optional.of(CONTENT)), POINTER, SEEN, true),
        new SourceEvent.PushesAccepted(List.of(completion(2, Optional.empty()))),
        new SourceEvent.PointerSet(new Pointer.Unset(true)),
        new SourceEvent.Polled(POINTER, SEEN, NOON),
        new SourceEvent.Resumed(),
        new SourceEvent.LoadFailed(
            Optional.of(LOAD), new Problem(ErrorCode.BAD_DATA, "cause", "remedy"), true),
        new SourceEvent.Paused());
  }

  @ParameterizedTest
  @MethodSource("events")
  void eventKeepsItsBytes(SourceEvent event) throws IOException {
    assertStored(event, "source-event-1");
  }

  @Test
  void snapshotKeepsItsBytes() throws IOException {
    SourceState state = SourceState.NEW;
    for (SourceEvent event : events()) {
      state = state.after(event);
    }
    assertStored(state, "source-state-1");
  }

  @Test
  void everyKindOfEventHasStoredBytes() {
    assertThat(events().stream().<Class<?>>map(Object::getClass))
        .containsExactlyInAnyOrder(SourceEvent.class.getPermittedSubclasses());
  }

  private void assertStored(Object value, String manifest) throws IOException {
    String stored =
        Resources.toString(
                Resources.getResource("journal/" + value.getClass().getSimpleName() + ".json"),
                UTF_8)
            .strip();
    assertThat(serializer.manifest(value)).isEqualTo(manifest);
    assertThat(new String(serializer.toBinary(value), UTF_8)).isEqualTo(stored);
    assertThat(serializer.fromBinary(stored.getBytes(UTF_8), manifest)).isEqualTo(value);
  }

  private static Completion completion(long number, Optional<Content> stock) {
    return new Completion(
        new Request(
            new UUID(3, number), number, "init", "all rows", CONTENT, NOON, NOON.plusSeconds(1)),
        stock,
        List.of(new Receipt("a.csv", "00ff")));
  }
}
