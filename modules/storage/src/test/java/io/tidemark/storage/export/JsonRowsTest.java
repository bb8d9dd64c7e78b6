package io.tidemark.storage.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.definition.Login;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.database.Databases;
import io.tidemark.testing.TestPostgres;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The model is PostgreSQL's own {@code row_to_json}. */
class JsonRowsTest {
  private static final Databases DATABASES =
      new Databases(Login.of(TestPostgres.shared().newDatabase().url()));
  private static final Pattern ESCAPE = Pattern.compile("\\\\u00[01][A-F]");
  private static final String RANDOM_TEXTS =
      """
      SELECT string_agg(substr(E'",\\n\\r\\\\. aé€😀\\t\\x01\\x1f\\x7f/', 1 + abs(hashint4(n * 9 + at)) % 16, 1), '')
      FROM generate_series(1, 500) AS n, generate_series(0, n % 9) AS at GROUP BY n""";
  private static final String MOMENTS =
      "2026-01-02 03:04:05.678901+02|2026-01-02 00:00|0044-03-15 12:00 BC|12345-01-01|infinity|-infinity";
  private static final String NUMBERS = "0|-0|1.50|-1e-7|1e30|NaN|Infinity|-Infinity";

  @AfterAll
  static void close() {
    DATABASES.close();
  }

  static Stream<Arguments> values() {
    return Stream.of(
        Arguments.of("text", RANDOM_TEXTS),
        Arguments.of("text", "SELECT repeat('é\"😀', 20000)"),
        listed("text", "|null|\\.|12|\""),
        listed("character(4)", "|a|a b"),
        listed("boolean", "t|f"),
        listed("smallint", "-32768|0"),
        listed("bigint", "9223372036854775807"),
        listed("numeric", NUMBERS),
        listed("real", NUMBERS),
        listed("double precision", NUMBERS),
        listed("bytea", "|\\x00ff22"),
        listed("uuid", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"),
        listed("time without time zone", "00:00|24:00|01:02:03.4"),
        listed("date", MOMENTS),
        listed("timestamp without time zone", MOMENTS),
        listed("timestamp with time zone", MOMENTS),
        listed("json", "null|\"\"|\"a,\\\"é\"|{\"a\":\r\n [1.0, \"\\n\"]}"),
        listed("jsonb", "null|{\"a\": [true]}"),
        listed("text[]", "{}|{\"a,b\",NULL,\"\\\"\"}"),
        listed("interval", "1 day 2 hours"),
        listed("xml", "<a b=\"c\"/>"));
  }

  private static Arguments listed(String type, String values) {
    return Arguments.of(type, "SELECT unnest(string_to_array('" + values + "', '|'))");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("values")
  void rowsAreWhatPostgresWouldRender(String type, String texts) {
    ColumnType parsed = ColumnType.parse(type);
    List<Column> columns = List.of(new Column("a\"", parsed, true), new Column("é", parsed, true));
    String rows =
        "FROM (SELECT CAST(v AS %s) AS v FROM (%s UNION ALL SELECT NULL) AS given (v)) AS typed"
            .formatted(type, texts);
    String model =
        "SELECT translate(row_to_json(r)::text, E'\\r\\n', '  ') FROM (SELECT v AS \"a\"\"\", v AS é %s) AS r";
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    List<String> expected =
        DATABASES
            .own()
            .inTransaction(
                "print",
                handle -> {
                  Session session = new Session(handle);
                  new RowPrinter(session, RowPrinter.Style.JSON_LINES, columns, out)
                      .print(List.of("v", "v"), rows);
                  return session.texts(model.formatted(rows));
                });

    String printed =
        ESCAPE
            .matcher(out.toString(UTF_8))
            .replaceAll(escape -> "\\" + escape.group().toLowerCase(Locale.ROOT));
    assertThat(printed.lines()).hasSizeGreaterThan(1).containsExactlyElementsOf(expected);
  }
}
