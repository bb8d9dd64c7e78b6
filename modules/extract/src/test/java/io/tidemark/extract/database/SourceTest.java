package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a source database of its own. */
abstract class SourceTest {
  static final String ITEMS = Loads.ITEMS;
  static final String BY_TIME = "delta: {field: changed_at}";
  static final String SUMMED = "images: [new], ";

  final Loads source = new Loads();

  @AfterEach
  void close() {
    source.close();
  }

  static void assertFails(ErrorCode code, ThrowingCallable call, String... words) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            TidemarkException.class,
            e -> assertThat(e.problem().code()).as(e.getMessage()).isEqualTo(code))
        .hasMessageContainingAll(words);
  }

  /** The next load delivers this many images, and the one after it changes and writes nothing. */
  void assertDeliversOnce(long images) {
    assertThat(source.load()).isEqualTo(images);
    assertThat(source.load()).isZero();
  }
}
