package io.tidemark.storage.store;

import io.tidemark.model.catalog.Store;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.table.OwnedTables;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Makes a store's tables and ledger match its definition, and takes them away again. */
final class Preparation {
  private final StoreContext context;
  private final Session session;
  private final Store store;
  private final OwnedTables tables;

  Preparation(StoreContext context, Session session) {
    this.context = context;
    this.session = session;
    store = context.store();
    tables = new OwnedTables(session, store);
  }

  void check() throws SQLException {
    tables.check();
    Optional<Ledger> ledger = Ledger.read(session.handle(), store.definition());
    if (ledger.isPresent() && !tables.existing().isEmpty()) {
      checkOwner(ledger.get().owner);
    }
  }

  /**
   * Locks the store and brings it up to date.
   *
   * @param thorough whether to look at the tables even if the ledger says that they are right
   * @return empty where a newer definition has taken over
   */
  Optional<Ledger> lock(boolean thorough) throws SQLException {
    Optional<Ledger> found = Ledger.lock(session.handle(), store.definition());
    if (found.isEmpty() || !found.get().owner.generation().equals(store.generation())) {
      return succeed(found);
    }
    Ledger ledger = found.get();
    boolean reshapes = !ledger.rebuilding && !ledger.owner.shape().equals(store.shape());
    if (reshapes && isOvertakenBy(ledger)) {
      return Optional.empty();
    }
    if ((thorough || reshapes) && !ledger.rebuilding) {
      checkTablesRemain(ledger);
    }
    if (reshapes) {
      tables.reshape(ledger.owner.shape(), false);
      ledger.owner = owner(store.shape());
    }
    return found;
  }

  /** Empties the tables of an earlier generation, and gives them this one's columns and key. */
  void startOver(Ledger ledger) throws SQLException {
    tables.reshape(ledger.owner.shape(), true);
    ledger.owner = owner(store.shape());
    ledger.rebuilding = false;
  }

  void drop() throws SQLException {
    Optional<Ledger> ledger = Ledger.lock(session.handle(), store.definition());
    if (ledger.isEmpty() || !ledger.get().owner.store().equals(store.name())) {
      return;
    }
    if (ledger.get().owner.generation().equals(store.generation())
        || !isOvertakenBy(ledger.get())) {
      tables.drop();
      ledger.get().delete();
    }
  }

  private Optional<Ledger> succeed(Optional<Ledger> earlier) throws SQLException {
    Ledger ledger = new Ledger(session.handle(), store.definition(), owner(store.shape()));
    if (earlier.isPresent()) {
      if (!tables.existing().isEmpty()) {
        if (isOvertakenBy(earlier.get())) {
          return Optional.empty();
        }
        checkOwner(earlier.get().owner);
        ledger.owner = owner(earlier.get().owner.shape());
        ledger.rebuilding = true;
      }
      earlier.get().delete();
    }
    tables.check();
    tables.createMissing();
    return Optional.of(ledger);
  }

  private void checkTablesRemain(Ledger ledger) throws SQLException {
    List<String> existing = tables.existing();
    for (Layout layout : Layout.all(store)) {
      if (!existing.contains(layout.table())) {
        if (ledger.head > 0) {
          throw context.refusal(
              "has lost its table " + layout.sql() + ".", context.rebuildRemedy());
        }
        tables.check();
        tables.createMissing();
      }
    }
  }

  private void checkOwner(Ledger.Owner owner) {
    boolean foreign =
        !owner.generation().equals(store.generation())
            && owner.version() > context.catalog().version() + 1;
    if (foreign || !owner.store().equals(store.name())) {
      throw ErrorCode.INVALID.because(
          "table %s belongs to store \"%s\"%s."
              .formatted(
                  Layout.all(store).get(0).sql(),
                  owner.store(),
                  foreign ? " of another Tidemark" : ""),
          "Give store \"" + store.name() + "\" another \"table\", or drop that one.");
    }
  }

  private boolean isOvertakenBy(Ledger ledger) {
    return ledger.owner.version() > context.catalog().version();
  }

  private Ledger.Owner owner(Shape shape) {
    return new Ledger.Owner(store.name(), store.generation(), context.catalog().version(), shape);
  }
}
