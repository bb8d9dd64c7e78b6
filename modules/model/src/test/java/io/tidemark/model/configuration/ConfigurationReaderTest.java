package io.tidemark.model.configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.Schedule;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationReaderTest {
  private static final Path FILE = Path.of("/etc/flows/tidemark.yaml");

  private static Configuration read(String text) {
    return ConfigurationReader.read(text, FILE);
  }

  private static SourceDefinition source(String members) {
    return read("sources: {s: {" + members + "}}").sources().get("s");
  }

  private static SourceDefinition table(String members) {
    return source("connection: c, table: t, " + members);
  }

  private static String refusal(String text) {
    TidemarkException refusal = catchThrowableOfType(TidemarkException.class, () -> read(text));
    assertThat(refusal).hasNoCause();
    assertThat(refusal.problem().code()).isEqualTo(ErrorCode.INVALID);
    return refusal.getMessage();
  }

  @Test
  void defaultsFollowTheKindOfSource() {
    assertThat(table("").delta()).isEqualTo(new Delta.Full());
    assertThat(table("").modeField()).isEmpty();
    assertThat(table("").retention()).isEqualTo(Duration.ofDays(7));
    assertThat(table("").images()).containsExactly(RecordMode.AFTER);
    assertThat(table("delta: {field: f}, deletes: compare").images())
        .containsExactly(RecordMode.AFTER, RecordMode.DELETE);
    assertThat(table("delta: {change_table: p, field: f}").images()).contains(RecordMode.DELETE);
    assertThat(source("push: true").modeField()).hasValue("recordmode");
    assertThat(source("files: a.csv").delta()).isEqualTo(new Delta.None());
  }

  @ParameterizedTest
  @CsvSource({
    "0 30 6 * * MON-FRI, 30 6 * * MON-FRI",
    "0 0 12 ? * SUN 2030, 0 12 * * SUN",
    "CRON_TZ=Europe/Berlin 0 */5 * * * ?, CRON_TZ=Europe/Berlin */5 * * * *"
  })
  void cronWithSecondsIsRefusedWithItsFiveFields(String written, String five) {
    assertThat(refusal("sources: {s: {files: a, schedule: '" + written + "'}}"))
        .contains('"' + five + '"');
    assertThat(table("schedule: '" + five + "'").schedule())
        .containsInstanceOf(Schedule.Cron.class);
  }

  @Test
  void valuesKeepTheirText() {
    assertThat(
            table("select: {a: 0815, b: [+1, 1.50], c: no, d: null, e: 'null', f: {not: ''}}")
                .select())
        .hasToString(
            "a = '0815' AND (b = '+1' OR b = '1.50') AND c = 'no' AND d IS NULL AND e = 'null'"
                + " AND CASE WHEN f = '' THEN 1 ELSE 0 END = 0");
  }

  @Test
  void fileIsReadAsPeopleTypeIt() {
    String text =
        """
        ---
        x-common: &common {connection: erp, key: id, schedule: 1h30m}
        safety: 2h
        sources:
          items:
            <<: *common
            table: public.item  # a comment
            schedule: CRON_TZ=Europe/Berlin 0 6 * * 1-5
            delta: {field: [changed, created], safety: 3, hold_back: 500ms}
          other: {<<: *common, query: "SELECT 1;"}
        stores:
        """;
    Configuration read = read("\uFEFF" + text.replace("\n", "\r\n"));
    SourceDefinition items = read.sources().get("items");
    assertThat(items.key()).containsExactly("id");
    assertThat(items.schedule())
        .hasValue(new Schedule.Cron("0 6 * * 1-5", ZoneId.of("Europe/Berlin")));
    Delta.ByField delta = (Delta.ByField) items.delta();
    assertThat(delta.fields()).containsExactly("changed", "created");
    assertThat(delta.safetyCount()).hasValue(3L);
    assertThat(delta.sharedSafety()).hasValue(Duration.ofHours(2));
    assertThat(delta.holdBack()).hasValue(Duration.ofMillis(500));
    SourceDefinition other = read.sources().get("other");
    assertThat(other.schedule()).hasValue(new Schedule.Every(Duration.ofMinutes(90)));
    assertThat(other.origin()).isEqualTo(new Origin.Query("erp", "SELECT 1"));
  }

  @Test
  void tabsBetweenKeyAndValueAreSpaces() {
    assertThat(read("sources:\n  s:\n    push:\ttrue\t# note\n").sources()).containsKey("s");
  }

  @Test
  void replaceHasWindowsAndFixedValues() {
    assertThat(table("delta: {replace: {m: {from: -1, to: +1, unit: month}, v: plan}}").delta())
        .isEqualTo(
            new Delta.Replace(
                new Selection(Map.of("v", new Condition.Equal("plan"))),
                Map.of("m", new Delta.Window(Optional.of(-1), Optional.of(1), Delta.Unit.MONTH))));
  }

  @ParameterizedTest
  @CsvSource({
    "inbox/*.csv, /etc/flows/inbox, *.csv",
    "../a.csv, /etc, a.csv",
    "/data/20*/x/*.gz, /data, 20*/x/*.gz",
    "inbox/, /etc/flows/inbox, *"
  })
  void filesStartAtTheFolderOfTheConfiguration(String files, String folder, String pattern) {
    assertThat(source("files: '" + files + "'").origin())
        .isEqualTo(new Origin.FileSet(folder, pattern, FileFormat.DETECTED));
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:sqlite:shop.db?a=b, jdbc:sqlite:/etc/flows/shop.db?a=b",
    "jdbc:sqlite:file:../shop.db, jdbc:sqlite:file:/etc/shop.db",
    "jdbc:h2:./shop;MODE=MySQL, jdbc:h2:/etc/flows/shop;MODE=MySQL",
    "jdbc:sqlite:file:/a.db,",
    "jdbc:sqlite::memory:,",
    "jdbc:h2:tcp://localhost/a,",
    "jdbc:h2:~/a,",
    "jdbc:postgresql://h:5432/db?user=me@corp&password=${P},",
    "jdbc:postgresql://[::1]:5432/db?user=me@corp,",
    "jdbc:postgresql://${HOST}:${PORT}/db?user=me@corp,",
    "jdbc:mysql://me:${P}@h/db,",
    "jdbc:oracle:thin:@//h:1521/db,",
    "${URL},"
  })
  void urlChangesOnlyByItsRelativePath(String url, String changed) {
    assertThat(read("connections: {c: {url: '" + url + "'}}").connections().get("c").url())
        .isEqualTo(changed == null ? url : changed);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{url: 'jdbc:postgresql://h/db', password: hunter2}",
        "{url: 'jdbc:postgresql://h/db', password: 'hunter2${X}'}",
        "{url: 'jdbc:postgresql://h/db', password: a,hunter2}",
        "{url: 'jdbc:postgresql://h/db?user=a&password=hunter2'}",
        "{url: 'jdbc:postgresql://h/db?sslpassword=hunter2'}",
        "{url: 'jdbc:sqlserver://h;user=a;Password={hunter2}'}",
        "{url: 'jdbc:db2://h/db:user=a;PWD=hunter2;'}",
        "{url: 'jdbc:mysql://a:hunter2@h/db'}",
        "{url: 'jdbc:mysql://a:hunter2/x?@h/db'}",
        "{url: 'jdbc:oracle:thin:a/hunter2@h:1521:db'}",
        "'postgres://a:hunter2@h/db'"
      })
  void literalPasswordIsRefusedAndNotRepeated(String connection) {
    assertThat(refusal("connections:\n  c: " + connection))
        .contains("tidemark.yaml:2:", "${NAME}")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password: \"hunter2",
        "password: *hunter2",
        "password: !hunter2",
        "password: !hunter2!x y",
        "password: @hunter2",
        "password: \"\\Uhunter2x\"",
        "password: [hunter2]",
        "password: a: hunter2",
        "pasword: hunter2",
        "{password:hunter2}",
        "{password hunter2}"
      })
  void mistypedPasswordIsNotRepeated(String line) {
    assertThat(refusal("connections:\n  c:\n    " + line))
        .contains("tidemark.yaml:3:")
        .doesNotContain("hunter2");
  }

  @Test
  void everyMistakeComesWithItsLineAndRemedy() {
    assertThat(
            refusal(
                """
                sources:
                  a:
                    connection: c
                    table: t
                    delta: {feild: x}
                stores:
                  b:
                    from: {source: a}
                    kind: cube
                """))
        .isEqualTo(
            """
            /etc/flows/tidemark.yaml:5: unknown key "feild".
            Did you mean "field"?
            /etc/flows/tidemark.yaml:9: "kind" cannot be "cube".
            Use one of: standard, staging, mart.""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                        | defines nothing
          sources:\\n\\ts: {push: true}                             | :2: YAML does not allow a tab
          sources: {}\\nsources: {}                                 | :2: the key "sources" is there already, on line 1
          sources: {}\\n---\\nstores: {}                            | second YAML document
          sources: &a {s: *a}                                       | no anchor
          sources: {s: {files: *.csv}}                              | quote
          source: {}                                                | Did you mean "sources"?
          sources: [a]                                              | not a list
          sources: {a/b: {push: true}}                              | cannot be a name
          connections: {c: {url: jdbc:h2:mem:, password: ${P}}}     | "${NAME}"
          sources: {s: {key: id}}                                   | exactly one of
          sources: {s: {push: true, files: a}}                      | has both
          sources: {s: {table: t}}                                  | lacks the key "connection"
          sources: {s: {push: true, schedule: 1m}}                  | "schedule" does not apply
          sources: {s: {push: true, delta: full}}                   | "delta" does not apply
          sources: {s: {push: true, deletes: compare}}              | record mode D
          sources: {s: {push: true, fields: {a: decimal(15,2)}}}    | Put it in quotes
          sources: {s: {files: a, schedule: 0s}}                    | interval
          sources: {s: {files: a, schedule: '0 0 31 2 *'}}          | come due
          sources: {s: {files: a, schedule: often}}                 | interval
          sources: {s: {files: a, retention: 7}}                    | with its unit
          sources: {s: {files: a, retention: 999999999999w}}        | 100 years
          sources: {s: {files: a, encoding: klingon}}               | character set
          sources: {s: {files: 'a[', key: id}}                      | pattern
          sources: {s: {files: a, select: {a: }}}                   | has no value
          sources: {s: {files: a, figures: n, images: [before, after], select: {n: 1}}} | on the figure
          sources: {s: {files: a, select: {a: []}}}                 | has no value
          sources: {s: {files: a, select: {F: 1}, delta: {field: f}}}             | on the delta field
          sources: {s: {files: a, delta: {field: f, replace: {a: 1}}}}            | never both
          sources: {s: {files: a, delta: {field: f, type: numeric, hold_back: 1h}}} | numeric pointer
          sources: {s: {files: a, delta: {field: f, zone: Mars}}}                 | no time zone
          sources: {s: {files: a, delta: {replace: {m: {from: 1, to: 0, unit: day}}}}} | before it starts
          sources: {s: {connection: c, table: t, deletes: compare}}               | "deletes" does not apply
          sources: {s: {connection: c, table: t, images: [before, after]}}        | mode_field
          sources: {s: {connection: c, table: t, images: new, deletes: {flag: f}}} | only inserted
          stores: {s: {from: items}}                                | either a source or a store
          stores: {s: {from: [{source: a}, {source: a}]}}           | twice
          stores: {s: {from: {source: a}, kind: mart, rule: overwrite}} | always sums
          stores: {s: {from: {source: a}, activate: false}}         | only a staging store
          stores: {s: {from: {source: a}, table: tidemark.s}}       | reserved
          stores: {s: {from: {source: a}, table: PG_catalog.s}}     | reserved
          """)
  void mistakeIsExplained(String text, String explanation) {
    assertThat(refusal(text.translateEscapes())).startsWith(FILE + ":").contains(explanation);
  }

  @Test
  void tableIsNamedAsInSqlAndNeverCut() {
    StoreDefinition store =
        read("stores: {s: {from: {source: a}, table: 'Sales.\"Open \"\"Items\"'}}")
            .stores()
            .get("s");
    assertThat(List.of(store.schema(), store.table())).containsExactly("sales", "Open \"Items");
    String longest = "stores: {" + "ä".repeat(31) + "x: {from: {source: a}%s}}";
    assertThat(read(longest.formatted("")).stores()).hasSize(1);
    assertThat(refusal(longest.formatted(", kind: staging"))).contains("_inbound", "too long");
  }

  @Test
  @Timeout(30)
  void inputPastALimitIsRefusedQuickly() {
    StringBuilder doubling = new StringBuilder("x-0: &a0 [a, a]\n");
    for (int i = 1; i < 25; i++) {
      doubling.append("x-%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    assertThat(refusal(doubling.toString())).contains("400,000 keys and values");
    assertThat(refusal("x-a: " + "[".repeat(100_000))).contains("32 levels");
    assertThat(refusal("#".repeat(4_000_001))).contains("4,000,000 characters");
    assertThat(refusal("x-a: &a " + "a".repeat(3_000_000) + "\nx-b: [" + "*a, ".repeat(9) + "]"))
        .contains("16,000,000 characters");
  }
}
