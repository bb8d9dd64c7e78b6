package io.tidemark.model.row;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What an image says about its row. */
public enum RecordMode {
  AFTER(' '),
  BEFORE('X'),
  ADDITIVE('A'),
  DELETE('D'),
  REVERSE('R'),
  NEW('N');

  private final char code;

  RecordMode(char code) {
    this.code = code;
  }

  /** The mode's byte in a package. */
  public byte code() {
    return (byte) code;
  }

  /** The mode as users write it: one letter, or nothing for an after-image. */
  public String letter() {
    return this == AFTER ? "" : String.valueOf(code);
  }

  /** Whether the figures of such an image have their sign reversed. */
  public boolean reversesSigns() {
    return this == BEFORE || this == REVERSE;
  }

  /** What such an image adds to a count of rows. */
  public int rows() {
    return reversesSigns() ? -1 : this == ADDITIVE ? 0 : 1;
  }

  public static RecordMode ofCode(int code) {
    return switch (code) {
      case ' ' -> AFTER;
      case 'X' -> BEFORE;
      case 'A' -> ADDITIVE;
      case 'D' -> DELETE;
      case 'R' -> REVERSE;
      case 'N' -> NEW;
      default -> throw new IllegalArgumentException("no record mode has the code " + code);
    };
  }

  /** The mode that a user's letter names, in either case and with any spaces around it. */
  public static Optional<RecordMode> ofLetter(String letter) {
    return Stream.of(values())
        .filter(mode -> mode.letter().equalsIgnoreCase(letter.strip()))
        .findAny();
  }

  /** The mode's name in the {@code images} key. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
