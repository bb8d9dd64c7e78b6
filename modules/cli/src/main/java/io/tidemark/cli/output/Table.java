package io.tidemark.cli.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Aligned columns under a header. Columns that hold only numbers are aligned to the right. */
public final class Table {
  private static final int GAP = 2;

  private final List<String[]> rows = new ArrayList<>();
  private final int[] widths;
  private final boolean[] holdsText;

  public Table(String... header) {
    widths = new int[header.length];
    holdsText = new boolean[header.length];
    add(header);
    Arrays.fill(holdsText, false);
  }

  public void add(String... cells) {
    String[] row = new String[widths.length];
    for (int i = 0; i < row.length; i++) {
      row[i] = Text.harmless(cells[i]);
      widths[i] = Math.max(widths[i], width(row[i]));
      holdsText[i] = holdsText[i] || !isNumber(row[i]);
    }
    rows.add(row);
  }

  /** The lines added since the last call. Later ones keep these columns, or widen them. */
  String takeLines() {
    StringBuilder lines = new StringBuilder();
    for (String[] row : rows) {
      // Spaces are written only before a value, so that no line ends in them.
      int spaces = 0;
      for (int i = 0; i < row.length; i++) {
        int padding = widths[i] - width(row[i]);
        spaces += holdsText[i] ? 0 : padding;
        for (; spaces > 0 && !row[i].isEmpty(); spaces--) {
          lines.append(' ');
        }
        lines.append(row[i]);
        spaces += GAP + (holdsText[i] ? padding : 0);
      }
      lines.append('\n');
    }
    rows.clear();
    return lines.toString();
  }

  private static boolean isNumber(String cell) {
    int points = 0;
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      boolean mark = i == 0 ? c == '-' : c == ',' || (c == '.' && ++points == 1);
      if (!mark && (c < '0' || c > '9')) {
        return false;
      }
    }
    return true;
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
