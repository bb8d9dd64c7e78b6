package io.tidemark.extract;

import io.tidemark.extract.database.DatabaseExtractor;
import io.tidemark.extract.database.SourceDatabase;
import io.tidemark.extract.file.FileExtractor;
import io.tidemark.extract.file.PushExtractor;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.Login;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.SourceDefinition;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Makes the extractor of each source, and keeps the connections that they share. */
public final class Extractors implements AutoCloseable {
  private final Map<Login, SourceDatabase> databases = new ConcurrentHashMap<>();

  /** It connects to nothing yet. Tables and queries need their {@code connection}. */
  public Extractor of(SourceDefinition source, Optional<ConnectionDefinition> connection) {
    if (source.origin() instanceof Origin.FileSet) {
      return new FileExtractor(source);
    } else if (source.origin() instanceof Origin.Push) {
      return new PushExtractor(source);
    }
    return new DatabaseExtractor(source, database(connection.orElseThrow()));
  }

  /** The pooled connections to a database. */
  public SourceDatabase database(ConnectionDefinition connection) {
    return databases.computeIfAbsent(connection.login(), SourceDatabase::new);
  }

  @Override
  public void close() {
    databases.values().forEach(SourceDatabase::close);
  }
}
