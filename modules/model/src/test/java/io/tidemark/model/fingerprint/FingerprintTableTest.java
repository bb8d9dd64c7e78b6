package io.tidemark.model.fingerprint;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class FingerprintTableTest {
  @Property(tries = 100, seed = "7")
  void behavesAsAMultiset(@ForAll long seed) {
    Random random = new Random(seed);
    Multiset<Fingerprint> model = HashMultiset.create();
    try (FingerprintTable table = new FingerprintTable(0)) {
      for (int step = 0; step < 500; step++) {
        Fingerprint print = new Fingerprint(random.nextInt(60) - 30, random.nextInt(3));
        switch (random.nextInt(8)) {
          case 0, 1, 2 -> assertThat(table.take(print)).isEqualTo(model.remove(print));
          case 3 -> {
            table.removeAll(print.first());
            model.removeIf(other -> other.first() == print.first());
          }
          case 4 -> {
            table.replaceAll(print.first(), print.second(), 0);
            model.removeIf(other -> other.first() == print.first());
            model.add(print);
            assertThat(table.anySecond(print.first())).hasValue(print.second());
          }
          default -> {
            table.add(print);
            model.add(print);
          }
        }
        assertThat(table.size()).isEqualTo(model.size());
        assertThat(table.anySecond(print.first()).isPresent())
            .isEqualTo(model.stream().anyMatch(other -> other.first() == print.first()));
      }
      Multiset<Fingerprint> left = HashMultiset.create();
      table.forEach((first, second, stamp) -> left.add(new Fingerprint(first, second)));
      assertThat(left).isEqualTo(model);
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void keyWithAMillionVersionsKeepsTheLast() {
    try (FingerprintTable table = new FingerprintTable(0)) {
      LongStream.rangeClosed(1, 1_000_000).forEach(version -> table.replaceAll(7, version, 0));
      assertThat(table.anySecond(7)).hasValue(1_000_000);
      assertThat(table.size()).isOne();
    }
  }

  @Test
  void growsIntoItsFileAndLosesNothing() {
    int count = 300_000;
    try (FingerprintTable table = new FingerprintTable(0)) {
      new Random(1).longs(count).forEach(hash -> table.add(new Fingerprint(hash, ~hash)));
      assertThat(
              new Random(1)
                  .longs(count)
                  .filter(hash -> table.take(new Fingerprint(hash, ~hash)))
                  .count())
          .isEqualTo(count);
      assertThat(table.size()).isZero();
    }
  }
}
