package io.tidemark.extract.file.value;

/** A cell is no value of its field's type. The message completes a sentence about the cell. */
public final class BadValue extends Exception {
  private static final long serialVersionUID = 1;

  BadValue(String complaint) {
    super(complaint, null, false, false);
  }
}
