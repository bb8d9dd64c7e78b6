package io.tidemark.cli.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Aligned columns under a header. Columns that hold only numbers are aligned to the right. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;
  private final boolean[] text;

  public Table(String... header) {
    widths = new int[header.length];
    text = new boolean[header.length];
    add(List.of(header));
    Arrays.fill(text, false);
  }

  public void add(String... cells) {
    add(List.of(cells));
  }

  public void add(List<String> cells) {
    List<String> row = new ArrayList<>();
    for (int i = 0; i < widths.length; i++) {
      String cell = Text.harmless(cells.get(i));
      row.add(cell);
      widths[i] = Math.max(widths[i], width(cell));
      text[i] |= !isNumber(cell);
    }
    rows.add(row);
  }

  /** The lines added since the last call. Later ones keep these columns, or widen them. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - width(row.get(i)));
        line.append(text[i] ? row.get(i) + padding : padding + row.get(i)).append("  ");
      }
      lines.add(line.toString().stripTrailing());
    }
    rows.clear();
    return lines;
  }

  private static boolean isNumber(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      if ((i == 0 ? "-0123456789" : ".,0123456789").indexOf(cell.charAt(i)) < 0) {
        return false;
      }
    }
    return cell.indexOf('.') == cell.lastIndexOf('.');
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
