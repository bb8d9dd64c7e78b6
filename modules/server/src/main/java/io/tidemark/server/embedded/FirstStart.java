package io.tidemark.server.embedded;

import static io.tidemark.model.row.PostgresSql.literal;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.Objects.requireNonNull;

import io.tidemark.postgres.Folders;
import io.tidemark.postgres.PostgresServer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes the embedded database's files and logins: all of them or, after a crash, none. */
final class FirstStart {
  // These go into postgresql.conf, where the user may change them.
  private static final String SETTINGS =
      """

      # Tidemark's settings, for bulk loads.
      shared_buffers = 512MB
      work_mem = 64MB
      maintenance_work_mem = 256MB
      wal_buffers = 16MB
      max_wal_size = 4GB
      checkpoint_timeout = 15min
      random_page_cost = 1.1
      max_locks_per_transaction = 256
      timezone = UTC
      # Parallel queries would fail in the small /dev/shm of a container.
      min_dynamic_shared_memory = 128MB
      # A week of logs, with no statements or row values.
      logging_collector = on
      log_filename = '%a.log'
      log_truncate_on_rotation = on
      log_checkpoints = off
      log_min_error_statement = panic
      log_error_verbosity = terse
      """;

  private static final String LOGINS =
      """
      ALTER ROLE tidemark PASSWORD %s
      CREATE ROLE reader LOGIN CONNECTION LIMIT 40 PASSWORD %s
      ALTER ROLE reader SET default_transaction_read_only = on
      CREATE DATABASE tidemark STRATEGY file_copy
      REVOKE ALL ON DATABASE tidemark, postgres, template1 FROM PUBLIC
      GRANT CONNECT ON DATABASE tidemark TO reader
      """;

  // The schema "tidemark" is made before the defaults, which therefore open every schema but it.
  // The statistics views would show samples of its rows.
  private static final String GRANTS =
      """
      CREATE SCHEMA tidemark
      ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO reader
      ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO reader
      REVOKE SELECT ON pg_stats FROM PUBLIC
      """;

  private FirstStart() {}

  static void create(PostgresServer server, String ownerPassword, String readerPassword)
      throws IOException {
    Path partial = server.data().resolveSibling("partial");
    Folders.delete(partial);
    PostgresServer fresh = new PostgresServer(server.programs(), partial);
    fresh.initialize(
        "--username=tidemark", "--locale-provider=builtin", "--builtin-locale=C.UTF-8");
    fresh.executeAlone(
        "postgres", LOGINS.formatted(literal(ownerPassword), literal(readerPassword)));
    fresh.executeAlone("tidemark", GRANTS);
    Files.writeString(partial.resolve("pg_hba.conf"), "host all all 127.0.0.1/32 scram-sha-256\n");
    Files.writeString(partial.resolve("postgresql.conf"), SETTINGS, APPEND);
    fresh.flush();
    Files.move(partial, server.data());
    try (FileChannel folder = FileChannel.open(requireNonNull(partial.getParent()))) {
      folder.force(true);
    }
  }
}
