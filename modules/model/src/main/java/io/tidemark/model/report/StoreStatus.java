package io.tidemark.model.report;

import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.Problem;
import java.util.List;
import java.util.Optional;

/**
 * A store as {@code status} shows it.
 *
 * @param quarantined the number of rows in its error stack
 * @param queue its change log
 * @param verified the outcome of its last scheduled or requested verification
 */
public record StoreStatus(
    String name,
    StoreKind kind,
    String table,
    List<FeedName> from,
    StoreOutcome.State state,
    Optional<Problem> problem,
    long quarantined,
    QueueStatus queue,
    Optional<VerifyReport> verified,
    String node) {}
