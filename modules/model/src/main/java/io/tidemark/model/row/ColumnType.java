package io.tidemark.model.row;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A built-in PostgreSQL type. Rows from every source travel in the binary form of these types.
 *
 * @param name as {@code format_type} spells it with no modifier, such as {@code numeric}, {@code
 *     timestamp with time zone} or {@code text[]}
 * @param modifiers length, or precision and scale; empty where the type is unconstrained
 */
public record ColumnType(String name, List<Integer> modifiers) {
  private static final Pattern NAME = Pattern.compile("[a-z0-9_ \"]+(\\[])?");

  /** The most digits that a {@code numeric(p,s)} can declare. */
  public static final int MAX_PRECISION = 1000;

  public static final ColumnType BOOLEAN = of("boolean");
  public static final ColumnType SMALLINT = of("smallint");
  public static final ColumnType INTEGER = of("integer");
  public static final ColumnType BIGINT = of("bigint");
  public static final ColumnType NUMERIC = of("numeric");
  public static final ColumnType REAL = of("real");
  public static final ColumnType DOUBLE = of("double precision");
  public static final ColumnType TEXT = of("text");
  public static final ColumnType BYTEA = of("bytea");
  public static final ColumnType DATE = of("date");
  public static final ColumnType TIME = of("time without time zone");
  public static final ColumnType TIMESTAMP = of("timestamp without time zone");
  public static final ColumnType TIMESTAMPTZ = of("timestamp with time zone");
  public static final ColumnType UUID = of("uuid");

  /** The binary forms that {@link Values} reads and writes. Others pass through as bytes. */
  public enum Kind {
    BOOLEAN,
    SMALLINT,
    INTEGER,
    BIGINT,
    NUMERIC,
    REAL,
    DOUBLE,
    TEXT,
    BYTEA,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    UUID,
    OTHER
  }

  public ColumnType {
    checkArgument(NAME.matcher(name).matches(), "not a built-in type: %s", name);
    modifiers = List.copyOf(modifiers);
  }

  public static ColumnType of(String name, Integer... modifiers) {
    return new ColumnType(name, List.of(modifiers));
  }

  /** Reads the output of {@code format_type}, such as {@code timestamp(3) with time zone}. */
  public static ColumnType parse(String sql) {
    Matcher modifiers = Pattern.compile("\\(([-\\d,]+)\\)").matcher(sql);
    if (!modifiers.find()) {
      return of(sql);
    }
    List<Integer> numbers =
        Stream.of(modifiers.group(1).split(",", -1)).map(Integer::valueOf).toList();
    return new ColumnType(modifiers.replaceFirst(""), numbers);
  }

  public Kind kind() {
    return switch (name) {
      case "boolean" -> Kind.BOOLEAN;
      case "smallint" -> Kind.SMALLINT;
      case "integer" -> Kind.INTEGER;
      case "bigint" -> Kind.BIGINT;
      case "numeric" -> Kind.NUMERIC;
      case "real" -> Kind.REAL;
      case "double precision" -> Kind.DOUBLE;
      case "text", "character varying", "character", "bpchar", "name" -> Kind.TEXT;
      case "bytea" -> Kind.BYTEA;
      case "date" -> Kind.DATE;
      case "time without time zone" -> Kind.TIME;
      case "timestamp without time zone" -> Kind.TIMESTAMP;
      case "timestamp with time zone" -> Kind.TIMESTAMPTZ;
      case "uuid" -> Kind.UUID;
      default -> Kind.OTHER;
    };
  }

  public boolean isWholeNumber() {
    return equals(SMALLINT) || equals(INTEGER) || equals(BIGINT);
  }

  public boolean isFloat() {
    return equals(REAL) || equals(DOUBLE);
  }

  public boolean isNumber() {
    return isWholeNumber() || kind() == Kind.NUMERIC || isFloat();
  }

  /** Whether spaces at the end of a value mean nothing. */
  public boolean isPadded() {
    return name.equals("character") || name.equals("bpchar");
  }

  /** A value of a padded type, as it is compared and as a cast gives it. */
  public static String unpadded(String value) {
    return CharMatcher.is(' ').trimTrailingFrom(value);
  }

  /** Whether equal values may differ in their bytes, in ways that only PostgreSQL knows. */
  public boolean hasUnknownSpellings() {
    return kind() == Kind.OTHER || (isPadded() && modifiers.isEmpty());
  }

  /**
   * Whether a column of this type keeps a value that fits it as it comes, apart from the scale of a
   * numeric.
   */
  public boolean isStoredAsGiven() {
    return switch (kind()) {
      case TEXT -> equals(TEXT) || name.equals("character varying");
      case TIME, TIMESTAMP, TIMESTAMPTZ -> modifiers.isEmpty() || modifiers.get(0) == 6;
      case OTHER -> false;
      default -> true;
    };
  }

  /** The type as a column definition or a cast spells it. */
  public String sql() {
    if (modifiers.isEmpty()) {
      return name;
    }
    String list = modifiers.stream().map(String::valueOf).collect(joining(",", "(", ")"));
    return name.replaceFirst("( with(out)? time zone)?(\\[])?$", list + "$0");
  }

  @Override
  public String toString() {
    return sql();
  }
}
