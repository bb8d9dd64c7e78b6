package io.tidemark.server.http.routes;

import com.google.common.collect.ImmutableList;
import io.tidemark.cluster.api.Tidemark;
import io.tidemark.server.http.HttpSettings;
import io.tidemark.server.http.Lanes;
import io.tidemark.server.http.Route;
import io.tidemark.server.metrics.Metrics;
import io.tidemark.server.token.AuditLog;
import io.tidemark.server.token.Tokens;
import io.tidemark.storage.database.Database;
import java.util.List;

/** The table of all that a node serves. A new area of the API is one more line here. */
public record Routes(
    Tidemark tidemark,
    Database own,
    HttpSettings settings,
    Tokens tokens,
    AuditLog audit,
    Metrics metrics,
    Lanes lanes) {
  public List<Route> all() {
    return ImmutableList.<Route>builder()
        .addAll(new LoadRoutes(tidemark).all())
        .addAll(new SubscriberRoutes(tidemark).all())
        .addAll(new SourceRoutes(tidemark.sources()).all())
        .addAll(new StoreRoutes(tidemark.stores(), new Verifications(tidemark, own, lanes)).all())
        .addAll(new ErrorStackRoutes(tidemark.stores()).all())
        .addAll(new DefinitionRoutes(tidemark.definitions()).all())
        .add(DiscoveryRoute.route())
        .addAll(new OverviewRoutes(tidemark.overview(), settings.database(), metrics).all())
        .addAll(new ClusterRoutes(tidemark.membership(), lanes).all())
        .addAll(new TokenRoutes(tokens, audit).all())
        .build();
  }
}
