package io.tidemark.cluster.catalog;

import io.tidemark.cluster.api.Definitions;
import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.source.SourceCommand;
import io.tidemark.cluster.store.StoreCommand;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.Configuration;
import io.tidemark.model.configuration.ConfigurationReader;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.plan.Plan;
import io.tidemark.model.plan.Planner;
import io.tidemark.model.plan.World;
import io.tidemark.model.report.PlanReport;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Plans against the live connections, commits, and starts the actors of what changed. */
public final class ClusterDefinitions implements Definitions {
  private final Services services;
  private final CatalogChanges changes;
  private final SharedFolders folders;

  public ClusterDefinitions(Services services, SharedFolders folders) {
    this.services = services;
    this.folders = folders;
    changes = new CatalogChanges(services);
  }

  @Override
  public PlanReport apply(String text, Path file, boolean dryRun, Set<String> rebuild) {
    Configuration wanted = ConfigurationReader.read(text, file);
    while (true) {
      Catalog before = services.catalogs().current();
      Plan plan = Planner.plan(before, wanted, rebuild, world(before));
      if (dryRun) {
        return new PlanReport(true, plan.changes());
      } else if (changes.commit(before, plan.catalog(), () -> {})) {
        start(before, services.catalogs().current());
        return new PlanReport(false, plan.changes());
      }
    }
  }

  @Override
  public PlanReport drop(FeedName name) {
    while (true) {
      Catalog before = services.catalogs().current();
      Plan plan = Planner.drop(before, name);
      Runnable dropTable =
          name.isSource()
              ? () -> {}
              : services.tables().of(before.store(name.name()), before)::drop;
      if (changes.commit(before, plan.catalog(), dropTable)) {
        if (name.isSource()) {
          services
              .sources()
              .ask(
                  Identity.of(name, before),
                  SourceCommand.Cancelled.class,
                  SourceCommand.Cancel::new);
        }
        return new PlanReport(false, plan.changes());
      }
    }
  }

  @Override
  public Catalog catalog() {
    return services.catalogs().current();
  }

  // The tables are there when apply returns, for views and grants. Each Ods would make its own.
  private void start(Catalog before, Catalog after) {
    for (Store store : after.stores().values()) {
      if (!store.equals(before.stores().get(store.name()))) {
        prepare(store, after);
        services.stores().tell(Identity.of(store), new StoreCommand.Wake(Optional.empty()));
      }
    }
    after.sources().values().stream()
        .filter(source -> !source.equals(before.sources().get(source.name())))
        .forEach(source -> services.sources().tell(Identity.of(source), new SourceCommand.Wake()));
  }

  private void prepare(Store store, Catalog catalog) {
    try {
      services.tables().of(store, catalog).prepare();
    } catch (TidemarkException e) {
      if (!e.problem().code().retriable()) {
        throw e;
      }
      // The store's Ods may just have started, which once ends every session that writes to it.
      services.tables().of(store, catalog).prepare();
    }
  }

  private World world(Catalog current) {
    return new World() {
      @Override
      public SourceDescription describe(
          SourceDefinition source,
          Optional<ConnectionDefinition> connection,
          Optional<SourceDescription> known) {
        SourceDescription description =
            services.extractors().of(source, connection).describe(known);
        if (source.origin() instanceof Origin.FileSet files) {
          folders.check(files);
        }
        return description;
      }

      @Override
      public void check(Store store, Catalog catalog) {
        services.tables().of(store, catalog).check();
      }

      @Override
      public boolean hasRequests(FeedName feed) {
        return feed.isSource()
            ? services.describe(Identity.of(feed, current)).head() > 0
            : changes.hasRows(current.store(feed.name()), current);
      }
    };
  }
}
