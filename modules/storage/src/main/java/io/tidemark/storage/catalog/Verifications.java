package io.tidemark.storage.catalog;

import io.tidemark.model.json.Json;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.storage.database.Database;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** The latest verification of each store. */
public final class Verifications {
  private final Database database;

  public Verifications(Database database) {
    this.database = database;
  }

  public void record(UUID store, VerifyReport report) {
    database.call(
        "record the verification",
        handle ->
            handle.execute(
                "INSERT INTO tidemark.verified VALUES (?, CAST(? AS json)) ON CONFLICT (store) DO UPDATE SET report = excluded.report",
                store,
                Json.write(report)));
  }

  public Map<UUID, VerifyReport> byStore() {
    return database.call(
        "read the verifications",
        handle ->
            handle
                .select("SELECT store, report FROM tidemark.verified")
                .map(
                    (row, context) ->
                        Map.entry(
                            row.getObject(1, UUID.class),
                            Json.read(row.getString(2), VerifyReport.class)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }
}
