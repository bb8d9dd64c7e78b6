package io.tidemark.storage.store;

import java.util.Set;

/**
 * What a store has had from one feed.
 *
 * @param delivered whether any rows have come, so that a replacement has something to replace
 * @param filled the store's columns that the feed has filled in all its rows
 * @param opening tells the last opening from any other
 */
public record Progress(Position position, boolean delivered, Set<String> filled, String opening) {
  Progress at(Position moved) {
    return new Progress(moved, delivered, filled, opening);
  }
}
