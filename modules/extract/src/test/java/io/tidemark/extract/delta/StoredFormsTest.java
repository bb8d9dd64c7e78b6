package io.tidemark.extract.delta;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.definition.StampType;
import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.json.Json;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pointer.FieldPointer;
import io.tidemark.model.pointer.History;
import io.tidemark.model.pointer.KeyList;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.pointer.WindowPointer;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Pointers and fingerprints outlive an upgrade, so their forms must not change. */
class StoredFormsTest {
  private static final List<Column> KEY = List.of(new Column("id", ColumnType.INTEGER, true));
  private static final Batch BATCH = new Batch(new UUID(0, 1), 1, 2, 3);

  @Test
  void fingerprintOfARowIsFixed() {
    assertThat(Fingerprint.of(new RowBuilder().addInt(7).addText("a").addNull().build()))
        .isEqualTo(new Fingerprint(-8826720771041256867L, -4841308650366405427L));
  }

  @Test
  void pointerOfADeltaByFieldIsReadFromItsStoredForm() {
    String stored =
        """
        {"is": "field",
         "parts": [{"selection": {"conditions": {}}, "track": {
           "type": "utc", "floor": 5, "highest": 9, "hashed": COLUMNS, "fingerprints": BATCH,
           "settled": {"from": 5, "to": 8, "checksum": {"rows": 2, "sum": 17}, "fingerprints": BATCH},
           "pending": {"value": 9, "seen": "1970-01-01T00:00:00Z", "writers": ["731"]}}}],
         "sides": {"deleted keys": {"type": "numeric", "floor": 1, "highest": 2, "hashed": [],
           "fingerprints": BATCH, "settled": null, "pending": null}},
         "keys": {"columns": COLUMNS, "batch": BATCH},
         "history": {"identity": "database 5", "counters": {"timeline": 1}}, "strays": true}
        """;
    Track track =
        new Track(
            StampType.UTC,
            5,
            9,
            KEY,
            BATCH,
            Optional.of(
                new Track.Settled(5, 8, new Track.Checksum(2, 17), BATCH, Optional.empty())),
            Optional.of(new Track.Pending(9, Instant.EPOCH, List.of("731"))));
    Track deleted =
        new Track(StampType.NUMERIC, 1, 2, List.of(), BATCH, Optional.empty(), Optional.empty());
    assertThat(read(stored))
        .isEqualTo(
            new FieldPointer(
                List.of(new FieldPointer.Part(Selection.ALL, Optional.of(track))),
                Map.of(FieldPointer.Side.DELETED_KEYS, deleted),
                Optional.of(new KeyList(KEY, BATCH)),
                Optional.of(new History("database 5", Map.of("timeline", 1L))),
                true));
  }

  @Test
  void pointerOfAReplacedSelectionIsReadFromItsStoredForm() {
    String stored =
        """
        {"is": "window", "keyDate": "2011-01-19", "replaced": {"first": "2011-01-19", "last": "2011-01-19"},
         "windows": [{"conditions": {"p": {"is": "equal", "value": "3"}}}], "keys": {"columns": COLUMNS, "batch": BATCH}}
        """;
    LocalDate day = LocalDate.of(2011, 1, 19);
    assertThat(read(stored))
        .isEqualTo(
            new WindowPointer(
                day,
                Optional.of(new WindowPointer.Span(day, day)),
                List.of(new Selection(Map.of("p", new Condition.Equal("3")))),
                Optional.of(new KeyList(KEY, BATCH)),
                Optional.empty()));
  }

  private static Pointer read(String stored) {
    return Json.read(
        stored.replace("COLUMNS", Json.write(KEY)).replace("BATCH", Json.write(BATCH)),
        Pointer.class);
  }
}
