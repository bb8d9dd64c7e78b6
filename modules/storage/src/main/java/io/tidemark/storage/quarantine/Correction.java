package io.tidemark.storage.quarantine;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Store;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.json.Json;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.activation.Stage;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sets fields of a quarantined row, to values that their types hold exactly. */
record Correction(Session session, Store store, HeldRow row) {
  HeldRow apply(Map<String, Optional<String>> written) throws SQLException {
    Shape shape = row.shape();
    Map<String, Optional<String>> fields = new HashMap<>(row.fields());
    Map<String, String> stillBad = new HashMap<>(row.fault().map(Fault::texts).orElse(Map.of()));
    written.forEach(
        (field, text) -> {
          Column column = shape.column(Names.resolve("field", field, shape.names()));
          fields.put(column.name(), text.map(value -> checked(column, value)));
          stillBad.remove(column.name());
        });
    Optional<Fault> fault = row.fault().map(f -> new Fault(f.place(), f.cause(), stillBad));
    boolean bad = !stillBad.isEmpty();
    // The stage refuses what only PostgreSQL can judge, and gives the key.
    Stage stage = new Stage(session, shape, field -> true);
    session.execute(
        """
        INSERT INTO %1$s VALUES (0, 0, ' ', %2$s, %3$s);
        UPDATE tidemark.quarantine
        SET fields = %4$s, fault = %2$s, bad = %5$s, key = (SELECT %6$s FROM %1$s)
        WHERE store = '%8$s' AND id = %7$d"""
            .formatted(
                stage.table(),
                literal(fault.map(Json::write)),
                shape.names().stream()
                    .map(name -> literal(fields.getOrDefault(name, Optional.empty())))
                    .collect(joining(", ")),
                PostgresSql.literal(Json.write(fields)),
                bad,
                new WaitingKey(store, row.feed(), stage).sql(),
                row.id(),
                store.generation()));
    return new HeldRow(row.id(), row.feed(), row.request(), row.mode(), shape, fields, fault, bad);
  }

  private String checked(Column column, String text) {
    Object value = Literals.parse(column.type(), text);
    List<Integer> modifiers = column.type().modifiers();
    int scale = modifiers.size() < 2 ? 0 : modifiers.get(1);
    if (text.indexOf('\0') >= 0) {
      throw refusal(column, "holds no NUL character");
    }
    if (value instanceof BigDecimal number
        && !modifiers.isEmpty()
        && number.stripTrailingZeros().scale() > scale) {
      throw refusal(column, "has " + scale + " decimals");
    }
    if (value instanceof Double number
        && !Double.isFinite(number)
        && row.shape().figures().contains(column.name())) {
      throw refusal(column, "is a figure, and must be finite");
    }
    return value instanceof BigDecimal ? value.toString() : Literals.format(value);
  }

  private static TidemarkException refusal(Column column, String why) {
    return ErrorCode.INVALID.because(
        "field \"" + column.name() + "\" " + why + ".", "Give a value that it can hold.");
  }

  private static String literal(Optional<String> text) {
    return text.map(PostgresSql::literal).orElse("NULL");
  }
}
