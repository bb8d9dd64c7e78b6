package io.tidemark.extract.file;

import com.dynatrace.hash4j.hashing.Hashing;
import io.tidemark.extract.file.text.Cells;
import io.tidemark.extract.file.text.Input;
import io.tidemark.extract.file.text.Records;
import io.tidemark.extract.file.value.BadValue;
import io.tidemark.extract.file.value.ValueReader;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.RowBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Guesses the columns of a file from its first rows, for {@code discover}. */
public final class ColumnGuesser {
  private static final int SAMPLE_ROWS = 10_000;

  /** From the narrowest. Dates come before integers, for the sake of 20260131. */
  private static final List<ColumnType> TYPES =
      List.of(
          ColumnType.BOOLEAN,
          ColumnType.DATE,
          ColumnType.TIMESTAMP,
          ColumnType.TIMESTAMPTZ,
          ColumnType.BIGINT,
          ColumnType.NUMERIC);

  private static final Pattern CODE = Pattern.compile("0\\d+|\\+\\d+|\\d{19,}");
  private static final Pattern TRUTH = Pattern.compile("(?i)true|false|yes|no");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern SAP_DATE =
      Pattern.compile("(19|20)\\d{6}(\\d{6})?|0{8}(0{6})?|99991231(\\d{6})?");
  private static final Pattern ZONED = Pattern.compile(":\\d\\d.*(Z|UTC|[-+]\\d\\d(:?\\d\\d)?)$");

  /**
   * A column of the file.
   *
   * @param type as a source's {@code fields} spell it
   * @param unique whether every row of the sample has a value of its own there
   * @param question why it is left as text although it looks like more, and the key that settles it
   */
  public record Guess(String name, String type, boolean unique, Optional<String> question) {}

  private final Input input;

  private ColumnGuesser(Input input) {
    this.input = input;
  }

  /** The named columns in the file's order. Numbers with leading zeros stay text. */
  public static List<Guess> guess(Path file, FileFormat format) {
    Input input = FileVersion.input(String.valueOf(file.getFileName()), file, format);
    return input.read(List.of(), new ColumnGuesser(input)::guess);
  }

  private List<Guess> guess(Records records) throws IOException {
    List<Sample> samples = new ArrayList<>();

    int rows = 0;
    addNew(records, samples);
    for (; rows < SAMPLE_ROWS && records.next(); rows++) {
      addNew(records, samples);
      for (int cell = 0; cell < samples.size(); cell++) {
        samples.get(cell).see(records.cells(), cell);
      }
    }
    int sampled = rows;
    return samples.stream()
        .filter(sample -> !sample.name.isEmpty())
        .map(sample -> sample.guess(sampled))
        .toList();
  }

  private void addNew(Records records, List<Sample> samples) {
    while (samples.size() < records.names().size()) {
      samples.add(new Sample(records.names().get(samples.size()), records));
    }
  }

  private Records open() throws IOException {
    return Records.open(input, List.of());
  }

  /** What the values of one column have left possible. */
  private final class Sample {
    private final String name;
    private final Map<ColumnType, ValueReader> possible = new LinkedHashMap<>();
    private final RowBuilder unused = new RowBuilder();
    private final LongStream.Builder hashes = LongStream.builder();
    private Optional<String> question = Optional.empty();

    Sample(String name, Records records) {
      this.name = name;
      for (ColumnType type : TYPES) {
        List<Column> column = List.of(new Column(name, type, true));
        possible.put(
            type, new ValueReader(column, input.format(), records, ColumnGuesser.this::open));
      }
    }

    void see(Cells cells, int cell) {
      if (!cells.isBlank(cell)) {
        String text = cells.text(cell).strip();
        hashes.add(Hashing.xxh3_64().hashCharsToLong(text));
        possible
            .entrySet()
            .removeIf(
                type -> !looksLike(type.getKey(), text) || !reads(type.getValue(), cells, cell));
      }
    }

    Guess guess(int rows) {
      long[] seen = hashes.build().toArray();
      Optional<ColumnType> type =
          possible.keySet().stream().findFirst().filter(first -> seen.length > 0);
      boolean unique = rows > 0 && LongStream.of(seen).distinct().count() == rows;
      return new Guess(
          name,
          type.map(ColumnGuesser::spelling).orElse("text"),
          unique,
          type.isPresent() ? Optional.empty() : question);
    }

    private boolean reads(ValueReader reader, Cells cells, int cell) {
      try {
        reader.add(cells, cell, 0, unused.clear());
        return true;
      } catch (BadValue e) {
        return false;
      } catch (TidemarkException e) {
        question = Optional.of(e.problem().cause() + " " + e.problem().remedy());
        return false;
      }
    }
  }

  /** Rules out what a declared type would read, but what is more likely something else. */
  private static boolean looksLike(ColumnType type, String text) {
    boolean plainDigits = DIGITS.matcher(text).matches();
    return switch (type.kind()) {
      case BOOLEAN -> TRUTH.matcher(text).matches();
      case DATE ->
          plainDigits
              ? text.length() == 8 && SAP_DATE.matcher(text).matches()
              : !text.contains(":");
      case TIMESTAMP ->
          plainDigits ? SAP_DATE.matcher(text).matches() : !ZONED.matcher(text).find();
      case TIMESTAMPTZ -> !plainDigits;
      case BIGINT -> !CODE.matcher(text).matches() && !text.contains(".") && !text.contains(",");
      default -> !CODE.matcher(text).matches();
    };
  }

  private static String spelling(ColumnType type) {
    return switch (type.kind()) {
      case BIGINT -> "integer";
      case NUMERIC -> "decimal";
      default -> type.kind().name().toLowerCase(Locale.ROOT);
    };
  }
}
