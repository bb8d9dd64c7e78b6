package io.tidemark.storage.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.activation.Activation;
import io.tidemark.storage.activation.ChangeLogWriter;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Mapping;
import io.tidemark.storage.activation.Plan;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.pack.PackageBuffer;
import io.tidemark.storage.quarantine.ErrorStack;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** One writing transaction on a store, which holds its lock. */
final class Change {
  private final StoreContext context;
  private final Session session;
  private final Ledger ledger;
  private final Shape logShape;
  private final PackageBuffer packages;
  private final Map<Long, UUID> ids = new HashMap<>();
  private final Instant began = Instant.now();
  private final List<History.Entry> entries = new ArrayList<>();

  Change(StoreContext context, Session session, Ledger ledger, Shape logShape) {
    this.logShape = logShape;
    this.context = context;
    this.session = session;
    this.ledger = ledger;
    packages = new PackageBuffer(context.packages(), context.store().generation(), ledger.head + 1);
  }

  StoreContext context() {
    return context;
  }

  Session session() {
    return session;
  }

  Ledger ledger() {
    return ledger;
  }

  History history() {
    return new History(session.handle(), context.store().generation());
  }

  ErrorStack errors() {
    return new ErrorStack(session, context.store());
  }

  ChangeLogWriter logFrom(long number) {
    return new ChangeLogWriter(packages, logShape, number);
  }

  /** For one step, whose entry the stores downstream may start on while it is written. */
  ChangeLogWriter announcedLogOf(Step step) {
    ChangeLogWriter log = logFrom(step.number());
    String mode = step.delivery().request().mode();
    log.whenLarge(content -> context.coming().accept(entry(step.number(), mode, "", content)));
    return log;
  }

  /** Applies staged images to the store's tables. */
  void activate(Mapping mapping, Function<Layout, Plan> plan, boolean receives, ChangeLogWriter log)
      throws SQLException {
    boolean staging = context.store().kind() == StoreKind.STAGING;
    if (staging && receives) {
      receive(mapping);
    }
    Optional<Layout> active = Layout.active(context.store());
    if (active.isEmpty()) {
      return;
    }
    Activation activation = new Activation(session, plan.apply(active.get()));
    if (staging) {
      activation.run();
    } else {
      activation.run(log);
    }
  }

  /** Keeps staged images in a staging store's inbound table. */
  void receive(Mapping mapping) throws SQLException {
    session.execute(mapping.receive(Layout.inbound(context.store()).orElseThrow()));
  }

  /** Adds an entry to the change log. */
  @CanIgnoreReturnValue
  Request log(String mode, String selection, Content content, History.Origin origin) {
    Request request = entry(origin.number(), mode, selection, content);
    entries.add(new History.Entry(request, origin));
    return request;
  }

  /** An entry of the change log. Its id is the same when it is announced and when it is added. */
  private Request entry(long number, String mode, String selection, Content content) {
    UUID id = ids.computeIfAbsent(number, unused -> UUID.randomUUID());
    return new Request(id, number, mode, selection, content, began, Instant.now());
  }

  List<Request> logged() {
    return entries.stream().map(History.Entry::request).toList();
  }

  /** Makes the packages durable, and then writes what refers to them. */
  void finish() throws SQLException {
    packages.flush();
    history().append(entries);
    ledger.save();
  }
}
