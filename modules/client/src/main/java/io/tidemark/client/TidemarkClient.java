package io.tidemark.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.client.api.Calls;
import io.tidemark.client.api.DatabaseAddress;
import io.tidemark.client.api.Outline;
import io.tidemark.client.api.Replies;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.Member;
import io.tidemark.model.report.PlanReport;
import io.tidemark.model.report.Status;
import java.util.List;
import java.util.Map;

/**
 * Calls one node's HTTP API. It is safe for many threads. Its methods block, wait out a busy node
 * for a while, and throw {@link TidemarkException}.
 */
public final class TidemarkClient {
  private final Transport transport;

  public TidemarkClient(Endpoint endpoint) {
    this.transport = new Transport(endpoint);
  }

  public SourceClient source(String name) {
    return new SourceClient(transport, name);
  }

  public StoreClient store(String name) {
    return new StoreClient(transport, name);
  }

  public FeedClient feed(FeedName name) {
    return new FeedClient(transport, name);
  }

  public SubscriberClient subscriber(FeedName feed, String name) {
    return new SubscriberClient(transport, Target.of(feed, "subscribers", name));
  }

  @CanIgnoreReturnValue
  public PlanReport apply(Calls.Apply configuration) {
    return transport.send("POST", Target.of("definitions"), configuration, PlanReport.class);
  }

  public Outline outline() {
    return transport.get(Target.of("definitions"), Outline.class);
  }

  public Status status() {
    return transport.get(Target.of("status"), Status.class);
  }

  public DatabaseAddress databaseAddress() {
    return transport.get(Target.of("db-url"), DatabaseAddress.class);
  }

  public List<Member> members() {
    return List.of(transport.get(Target.of("cluster", "members"), Member[].class));
  }

  public void leave(String address) {
    transport.perform("POST", Target.of("cluster", "leave"), new Calls.NodeAddress(address));
  }

  public void down(String address) {
    transport.perform("POST", Target.of("cluster", "down"), new Calls.NodeAddress(address));
  }

  public Replies.NewToken createToken(String name, List<String> scopes) {
    return transport.send(
        "POST", Target.of("tokens"), new Calls.CreateToken(name, scopes), Replies.NewToken.class);
  }

  public List<Replies.Token> tokens() {
    return List.of(transport.get(Target.of("tokens"), Replies.Token[].class));
  }

  public void revokeToken(String name) {
    transport.perform("DELETE", Target.of("tokens", name), Map.of());
  }

  /** The entries with ids below {@code before}, newest first. */
  public List<Replies.AuditEntry> audit(long before, long limit) {
    Target target = Target.of("audit").with("before", before).with("limit", limit);
    return List.of(transport.get(target, Replies.AuditEntry[].class));
  }
}
