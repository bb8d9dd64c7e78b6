package io.tidemark.extract.delta;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pointer.WindowPointer;
import io.tidemark.model.pointer.WindowPointer.Span;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.RowWords;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The selection that a delta by replacing reads, for any key dates. */
public final class Windows {
  /** How numbers and text spell a period, by the form of their values, and how long it is. */
  private record Spelling(String form, String pattern, Delta.Unit period) {}

  private static final List<Spelling> SPELLINGS =
      List.of(
          new Spelling("\\d{4}", "uuuu", Delta.Unit.YEAR),
          new Spelling("\\d{6}", "uuuuMM", Delta.Unit.MONTH),
          new Spelling("\\d{4}0\\d\\d", "uuuu'0'MM", Delta.Unit.MONTH),
          new Spelling("\\d{4}-\\d\\d", "uuuu-MM", Delta.Unit.MONTH),
          new Spelling("\\d{8}", "uuuuMMdd", Delta.Unit.DAY),
          new Spelling("\\d{4}-\\d\\d-\\d\\d", "uuuu-MM-dd", Delta.Unit.DAY),
          new Spelling("\\d{14}", "uuuuMMddHHmmss", Delta.Unit.DAY));

  private record Field(Delta.Window window, Function<LocalDateTime, Object> spell) {}

  private final Shape shape;
  private final Selection fixed;
  private final Map<String, Field> moving = new LinkedHashMap<>();

  private Windows(Shape shape, Selection fixed) {
    this.shape = shape;
    this.fixed = fixed;
  }

  /**
   * Refuses a window that does not fit its column.
   *
   * @param samples gives a value of a column that is a number or text, which shows its spelling
   */
  public static Windows resolve(
      Shape shape, Delta.Replace replace, ZoneId zone, Function<Column, Optional<String>> samples) {
    replace.fixed().fields().forEach(written -> column(shape, written));
    Windows windows = new Windows(shape, replace.fixed().resolve(shape));
    replace
        .windows()
        .forEach(
            (written, window) -> {
              Column column = column(shape, written);
              windows.moving.put(
                  column.name(), new Field(window, speller(samples, column, window, zone)));
            });
    return windows;
  }

  @CanIgnoreReturnValue
  private static Column column(Shape shape, String written) {
    Optional<Column> found = Names.match(written, shape.names()).map(shape::column);
    return found
        .filter(column -> column.type().kind() != ColumnType.Kind.OTHER)
        .orElseThrow(
            () ->
                ErrorCode.INVALID.because(
                    "rows cannot be replaced by field \"" + written + "\".",
                    "Choose a date, a number or text that is among the source's \"fields\"."
                        + (found.isPresent()
                            ? ""
                            : " " + Names.suggestion(written, shape.names()))));
  }

  public Set<String> fields() {
    Set<String> fields = new LinkedHashSet<>(fixed.fields());
    fields.addAll(moving.keySet());
    return fields;
  }

  /** The key and then the window's other fields, which tell a row that moved from one that went. */
  public List<Column> placing() {
    return Stream.concat(shape.key().stream(), fields().stream())
        .distinct()
        .map(shape::column)
        .toList();
  }

  /** The key dates whose windows a delta replaces: after an outage, all since the last load's. */
  public static Span due(WindowPointer last, LocalDate keyDate, LoadOptions options) {
    boolean reachesBack = options.asOf().isEmpty() && last.keyDate().isBefore(keyDate);
    return new Span(reachesBack ? last.keyDate() : keyDate, keyDate);
  }

  /** A source's selection, with a window in the place of its own conditions. */
  public static Selection within(Selection select, Selection window) {
    return select.only(field -> !window.fields().contains(field)).and(window);
  }

  /** The pointer once the windows of a span have been replaced. */
  public WindowPointer after(WindowPointer old, Span keyDates) {
    Set<Selection> all = new LinkedHashSet<>(old.windows());
    // The windows of an earlier definition are not found, and so stay as they are.
    boolean continues = old.replaced().isPresent() && all.remove(over(old.replaced().get()));
    Span replaced = continues ? keyDates.join(old.replaced().get()) : keyDates;
    all.add(over(replaced));
    return new WindowPointer(
        keyDates.last(), Optional.of(replaced), List.copyOf(all), old.keys(), old.digest());
  }

  /** From where the window of the first key date begins to where that of the last ends. */
  public Selection over(Span keyDates) {
    Map<String, Condition> conditions = new LinkedHashMap<>();
    moving.forEach(
        (name, field) -> {
          Delta.Window window = field.window();
          Function<LocalDateTime, String> text = field.spell().andThen(Literals::format);
          Optional<String> from =
              window.from().map(units -> start(keyDates.first(), units, window.unit())).map(text);
          Optional<String> to =
              window
                  .to()
                  .map(
                      units ->
                          start(keyDates.last(), units + 1L, window.unit())
                              .minus(1, ChronoUnit.MICROS))
                  .map(text);
          conditions.put(name, new Condition.Range(from, to));
        });
    return fixed.and(new Selection(conditions).resolve(shape));
  }

  private static LocalDateTime start(LocalDate keyDate, long units, Delta.Unit unit) {
    LocalDate day =
        switch (unit) {
          case DAY -> keyDate.plusDays(units);
          case MONTH -> keyDate.withDayOfMonth(1).plusMonths(units);
          case YEAR -> keyDate.withDayOfYear(1).plusYears(units);
        };
    return day.atStartOfDay();
  }

  private static Function<LocalDateTime, Object> speller(
      Function<Column, Optional<String>> samples, Column column, Delta.Window window, ZoneId zone) {
    return switch (column.type().kind()) {
      case DATE -> LocalDateTime::toLocalDate;
      case TIMESTAMP -> time -> time;
      case TIMESTAMPTZ -> time -> time.atZone(zone).toInstant();
      case SMALLINT, INTEGER, BIGINT, NUMERIC, TEXT ->
          DateTimeFormatter.ofPattern(
                  spelling(samples.apply(column), column, window.unit()).pattern(), Locale.ROOT)
              ::format;
      default -> throw misfit(column, "is " + column.type());
    };
  }

  // The source's own values show the spelling. Where it has none, the window's unit does.
  private static Spelling spelling(Optional<String> sample, Column column, Delta.Unit unit) {
    boolean small = column.type().equals(ColumnType.SMALLINT);
    Spelling spelling =
        SPELLINGS.stream()
            .filter(
                one ->
                    sample
                        .map(value -> value.matches(one.form()))
                        .orElse(small || one.period() == unit))
            .findFirst()
            .orElseThrow(() -> misfit(column, "holds \"" + RowWords.cut(sample.orElse("")) + "\""));
    if (spelling.period().compareTo(unit) > 0) {
      throw misfit(column, "counts in " + spelling.period() + "s, and the window in " + unit + "s");
    }
    return spelling;
  }

  private static TidemarkException misfit(Column column, String how) {
    return ErrorCode.INVALID.because(
        "a window that moves with the key date does not fit field \""
            + column.name()
            + "\", which "
            + how
            + ".",
        "Use a date, or numbers or text such as 2026, 202601 or 20260131, and a \"unit\" no finer than they are.");
  }
}
