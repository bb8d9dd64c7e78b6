package io.tidemark.model.row;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Optional;
import java.util.stream.Stream;

/** Which types can take the values of which others. */
public final class Widening {

  private static final int SUM_PRECISION = 38;
  private static final int SUM_HEADROOM = 12;
  private static final String ARRAY = "[]";

  private Widening() {}

  /**
   * Whether every value of {@code narrow} arrives exactly in {@code wide}. A float arrives in
   * {@code numeric} as its shortest decimal spelling.
   */
  public static boolean holds(ColumnType wide, ColumnType narrow) {
    if (wide.equals(narrow)) {
      return true;
    } else if (isArray(wide) && isArray(narrow)) {
      return holds(element(wide), element(narrow));
    } else if (wide.isNumber() && narrow.isNumber()) {
      return holdsNumber(wide, narrow);
    } else if (wide.name().equals(narrow.name())) {
      return wide.modifiers().isEmpty() || (modifierIsALimit(wide) && limit(wide) >= limit(narrow));
    }
    return switch (wide.name()) {
      case "text" -> narrow.kind() == ColumnType.Kind.TEXT;
      case "character varying" ->
          narrow.kind() == ColumnType.Kind.TEXT && limit(wide) >= limit(narrow);
      case "bit varying" -> narrow.name().equals("bit") && limit(wide) >= limit(narrow);
      case "timestamp without time zone" -> narrow.equals(ColumnType.DATE);
      default -> false;
    };
  }

  /** The SQL that gives a value of one type in another that {@link #holds} it. */
  public static String cast(String value, ColumnType from, ColumnType to) {
    // A direct cast keeps only 6 digits of a real, and 15 of a double.
    boolean rounds = element(from).isFloat() && element(to).kind() == ColumnType.Kind.NUMERIC;
    return "CAST(%s AS %s)".formatted(rounds ? "CAST(" + value + " AS text)" : value, to.sql());
  }

  /** A type that holds both, and one of the two where that is enough. */
  public static Optional<ColumnType> common(ColumnType a, ColumnType b) {
    if (holds(a, b)) {
      return Optional.of(a);
    } else if (holds(b, a)) {
      return Optional.of(b);
    } else if (isArray(a) && isArray(b)) {
      return common(element(a), element(b))
          .map(type -> new ColumnType(type.name() + ARRAY, type.modifiers()));
    } else if (isBounded(a) && isBounded(b)) {
      int scale = Math.max(scale(a), scale(b));
      return Optional.of(numeric(Math.max(wholeDigits(a), wholeDigits(b)) + scale, scale));
    }
    return Stream.of(ColumnType.DOUBLE, ColumnType.NUMERIC, ColumnType.TEXT)
        .filter(type -> holds(type, a) && holds(type, b))
        .findFirst();
  }

  /** A type in which sums of a number type neither overflow nor drift. */
  public static ColumnType ofSum(ColumnType type) {
    checkArgument(type.isNumber(), "%s cannot be summed", type);
    if (holds(ColumnType.INTEGER, type)) {
      return ColumnType.BIGINT;
    } else if (type.modifiers().isEmpty()) {
      return ColumnType.NUMERIC;
    }
    return numeric(Math.max(SUM_PRECISION, limit(type) + SUM_HEADROOM), scale(type));
  }

  private static boolean holdsNumber(ColumnType wide, ColumnType narrow) {
    return switch (wide.kind()) {
      case REAL -> narrow.equals(ColumnType.SMALLINT);
      case DOUBLE -> narrow.equals(ColumnType.REAL) || holds(ColumnType.INTEGER, narrow);
      case NUMERIC ->
          !isBounded(wide)
              || (isBounded(narrow)
                  && scale(wide) >= scale(narrow)
                  && wholeDigits(wide) >= wholeDigits(narrow));
      default -> narrow.isWholeNumber() && wholeDigits(wide) >= wholeDigits(narrow);
    };
  }

  private static ColumnType numeric(int precision, int scale) {
    return precision > ColumnType.MAX_PRECISION
        ? ColumnType.NUMERIC
        : ColumnType.of("numeric", precision, scale);
  }

  private static boolean isBounded(ColumnType type) {
    return type.isWholeNumber()
        || (type.kind() == ColumnType.Kind.NUMERIC && !type.modifiers().isEmpty());
  }

  private static int wholeDigits(ColumnType type) {
    return switch (type.kind()) {
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      default -> limit(type) - scale(type);
    };
  }

  /** The decimals of a number type that states them, or 0. */
  public static int scale(ColumnType type) {
    return type.modifiers().size() > 1 ? type.modifiers().get(1) : 0;
  }

  // A bit string must have exactly its length.
  private static boolean modifierIsALimit(ColumnType type) {
    return !type.name().equals("bit");
  }

  private static int limit(ColumnType type) {
    if (!type.modifiers().isEmpty()) {
      return type.modifiers().get(0);
    }
    // Times with no stated precision keep microseconds.
    return type.name().startsWith("time") ? 6 : Integer.MAX_VALUE;
  }

  private static boolean isArray(ColumnType type) {
    return type.name().endsWith(ARRAY);
  }

  private static ColumnType element(ColumnType array) {
    return new ColumnType(array.name().replace(ARRAY, ""), array.modifiers());
  }
}
