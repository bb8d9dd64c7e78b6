package io.tidemark.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Replies;
import io.tidemark.client.api.Verification;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.QuarantinedRow;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.RowQuery;
import io.tidemark.model.report.VerifyReport;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads, verifies and mends one store. */
public final class StoreClient {
  /**
   * Which rows to read, and in which form.
   *
   * @param select as in {@link Calls.Load}
   * @param raw see {@link RowQuery#raw}
   */
  public record Rows(
      boolean changeLog,
      List<String> select,
      long offset,
      Optional<Long> limit,
      RowQuery.Format format,
      boolean raw) {}

  /** Reads a reply as it comes. The stream fails if the reply is cut short. */
  public interface BodyReader<T> {
    T read(InputStream body) throws IOException;
  }

  private final Transport transport;
  private final Target store;

  StoreClient(Transport transport, String name) {
    this.transport = transport;
    this.store = Target.of(FeedName.store(name));
  }

  @CanIgnoreReturnValue
  public <T> T show(Rows rows, BodyReader<T> reader) {
    Target target = target(rows);
    return Retries.whileBusy(
        () ->
            transport.exchange(
                "GET",
                target,
                connection -> {},
                connection -> {
                  try (InputStream body = new WholeBody(connection)) {
                    return reader.read(body);
                  }
                }));
  }

  private Target target(Rows rows) {
    Target target =
        store
            .then(rows.changeLog() ? "change-log" : "rows")
            .with("format", rows.format().name().toLowerCase(Locale.ROOT))
            .with("offset", rows.offset())
            .with("raw", rows.raw());
    for (String condition : rows.select()) {
      target = target.with("select", condition);
    }
    return rows.limit().isPresent() ? target.with("limit", rows.limit().get()) : target;
  }

  /** Undoes the requests after {@code to}, and gives the compensating one. */
  public RequestReport rollback(long to) {
    return transport.send(
        "POST", store.then("rollback"), new Calls.Rollback(to), RequestReport.class);
  }

  /** Returns when the comparison, and the repair if one is asked for, is over. */
  public VerifyReport verify(boolean repair) {
    Target all = store.then("verifications");
    Verification verification =
        transport.send(
            "POST",
            all.waiting(FeedClient.LONG_POLL),
            new Calls.Verify(repair),
            Verification.class);
    while (!verification.isOver()) {
      Target target = all.then(verification.id().toString()).waiting(FeedClient.LONG_POLL);
      verification = transport.follow(target, Verification.class);
    }
    if (verification.problem().isPresent()) {
      throw verification.problem().get().exception();
    }
    return verification.report().orElseThrow();
  }

  public List<QuarantinedRow> errors(long afterId, long limit) {
    Target target = store.then("errors").with("after", afterId).with("limit", limit);
    return List.of(transport.get(target, QuarantinedRow[].class));
  }

  /** Sets fields of a quarantined row. An empty value is NULL. */
  public QuarantinedRow correct(long id, Map<String, Optional<String>> fields) {
    Target target = store.then("errors", Long.toString(id), "correct");
    return transport.send("POST", target, new Calls.Correct(fields), QuarantinedRow.class);
  }

  public Replies.RowCount replay() {
    return transport.send("POST", store.then("errors", "replay"), Map.of(), Replies.RowCount.class);
  }

  public Replies.RowCount discard(Calls.Discard rows) {
    return transport.send("POST", store.then("errors", "discard"), rows, Replies.RowCount.class);
  }
}
