package io.tidemark.extract.file.value;

import io.tidemark.model.error.ErrorCode;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Which of two spellings a file follows, where one value alone may not show it. A column's own
 * values decide, or else those of the other columns.
 */
final class Convention {
  /** No spelling. The two spellings are bits, so that evidence can be gathered in one number. */
  static final int NONE = 0;

  static final int FIRST = 1;
  static final int SECOND = 2;

  /** So far a look ahead goes for a column's own evidence once other columns have given theirs. */
  private static final int PATIENCE = 10_000;

  /** What to tell the user of a value that nothing settles. */
  record Question(String readings, String remedy) {}

  /** Reads the input from its start, showing every value to this convention, until told to stop. */
  interface LookAhead {
    void run(Convention convention, BooleanSupplier enough);
  }

  private final Question question;
  private final int configured;
  private final LookAhead lookAhead;
  private final Supplier<String> place;
  private final int[] seen;
  private final int[] reliedOn;
  private int seenAnywhere;
  private boolean lookingAhead;
  private boolean lookedFar;
  private int rowsAhead;

  Convention(
      Question question, int configured, int columns, LookAhead lookAhead, Supplier<String> place) {
    this.question = question;
    this.configured = configured;
    this.lookAhead = lookAhead;
    this.place = place;
    seen = new int[columns];
    reliedOn = new int[columns];
  }

  int configured() {
    return configured;
  }

  /** Notes a value that can only be read in one spelling. */
  void saw(int column, int spelling) {
    seen[column] |= spelling;
    seenAnywhere |= spelling;
    if (reliedOn[column] != NONE && reliedOn[column] != spelling && !lookingAhead) {
      throw ErrorCode.BAD_DATA.because(
          place.get()
              + ": this line spells a value in another way than those before it, so an earlier one may be "
              + question.readings()
              + ".",
          question.remedy());
    }
  }

  /**
   * The spelling of a value that can be read in both.
   *
   * @param usual the answer where the file has no evidence at all, or {@link #NONE}
   */
  int settle(int column, int usual, Supplier<String> text) {
    if (configured != NONE) {
      return configured;
    } else if (lookingAhead) {
      return FIRST;
    } else if (reliedOn[column] != NONE) {
      return reliedOn[column];
    }
    if (seen[column] == NONE && !lookedFar) {
      lookingAhead = true;
      rowsAhead = 0;
      lookAhead.run(
          this, () -> seen[column] != NONE || (++rowsAhead > PATIENCE && isOne(seenAnywhere)));
      lookingAhead = false;
      lookedFar = seen[column] == NONE;
    }
    int evidence =
        seen[column] != NONE ? seen[column] : seenAnywhere != NONE ? seenAnywhere : usual;
    if (!isOne(evidence)) {
      throw ErrorCode.BAD_DATA.because(
          place.get()
              + ": \""
              + text.get()
              + "\" may be "
              + question.readings()
              + ", and the rest of the file does not settle it.",
          question.remedy());
    }
    reliedOn[column] = evidence;
    return evidence;
  }

  private static boolean isOne(int spellings) {
    return spellings == FIRST || spellings == SECOND;
  }
}
