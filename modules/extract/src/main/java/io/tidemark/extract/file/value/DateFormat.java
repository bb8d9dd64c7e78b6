package io.tidemark.extract.file.value;

import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.error.ErrorCode;
import java.util.Locale;
import java.util.Set;

/**
 * What the {@code date_format} key settles: the order of day, month and year. Its separators do not
 * matter, so dd/MM/yyyy, DD.MM.YY, %d-%m-%Y and dmy say the same.
 *
 * @param order such as {@code dmy}; empty where the key is not set
 * @param compact whether it is written with no separators, and so also speaks of 31012026
 */
record DateFormat(String order, boolean compact) {
  private static final DateFormat UNSET = new DateFormat("", false);

  static DateFormat of(FileFormat format) {
    return format.dateFormat().map(DateFormat::parse).orElse(UNSET);
  }

  int spelling() {
    return switch (order) {
      case "dmy" -> DateReader.DAY_FIRST;
      case "mdy" -> DateReader.MONTH_FIRST;
      default -> Convention.NONE;
    };
  }

  private static DateFormat parse(String pattern) {
    String date =
        pattern
            .toLowerCase(Locale.ROOT)
            .replaceFirst("(?s)[h:].*", "")
            .replace('u', 'y')
            .replace('b', 'm');
    String order = date.replaceAll("[^dmy]", "").replaceAll("(.)\\1+", "$1");
    if (!Set.of("dmy", "mdy", "ymd").contains(order)) {
      throw ErrorCode.INVALID.because(
          "date_format \"" + pattern + "\" does not give an order of day, month and year.",
          "Write it as dd/MM/yyyy, MM/dd/yyyy or yyyy-MM-dd.");
    }
    return new DateFormat(
        order, date.replace("%", "").matches("[dmy]+.{0,3}") && !date.equals(order));
  }
}
