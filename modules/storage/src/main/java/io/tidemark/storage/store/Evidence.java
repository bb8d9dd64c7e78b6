package io.tidemark.storage.store;

import io.tidemark.model.checksum.Buckets;
import io.tidemark.model.request.Delivery;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What a store is held against.
 *
 * @param pending the changes that it has yet to apply
 * @param openings the stock of each feed that is in doubt, with those changes in it
 * @param narrowed by feed, the only buckets that its opening has rows of
 */
public record Evidence(
    List<Delivery> pending, List<Delivery> openings, Map<UUID, Buckets> narrowed) {}
