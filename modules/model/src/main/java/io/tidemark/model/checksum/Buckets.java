package io.tidemark.model.checksum;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Some of the parts into which a hash of its key divides a store's rows. */
public record Buckets(List<Integer> numbers) {
  /** A power of two. */
  static final int COUNT = 4096;

  public Buckets {
    numbers = List.copyOf(numbers);
  }

  public boolean isEmpty() {
    return numbers.isEmpty();
  }

  String contain(String bucket) {
    return numbers.stream()
        .map(String::valueOf)
        .collect(joining(",", bucket + " = ANY (CAST('{", "}' AS bigint[]))"));
  }
}
