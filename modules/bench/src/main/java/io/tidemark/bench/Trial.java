package io.tidemark.bench;

/** One tool at one task. Jobs compare trials, and a trial that several need runs once a round. */
public enum Trial {
  INIT("Init: tidemark load"),
  INIT_COLD("Init: cold tidemark run"),
  INIT_FLOOR("Init: psql"),
  INIT_SEATUNNEL("Init: SeaTunnel"),
  INIT_PGLOADER("Init: pgloader"),
  INIT_LARGE("Init of ten times the rows: tidemark load"),
  INIT_LARGE_FLOOR("Init of ten times the rows: psql"),
  VERIFY("tidemark verify"),
  DELTA("Delta: tidemark load"),
  DELTA_MART("Delta into store and mart: tidemark load"),
  DELTA_FLOOR("Delta: psql"),
  DELTA_SEATUNNEL("Delta: SeaTunnel"),
  SMALL("100 changed rows over HTTP"),
  SMALL_LARGE("100 changed rows of ten times the rows over HTTP"),
  SMALL_AFTER_BULK("100 changed rows just after a bulk change over HTTP"),
  IDLE("Nothing new over HTTP"),
  IDLE_AFTER_BULK("Nothing new after an old bulk change over HTTP"),
  CSV_FILE("CSV: tidemark load"),
  CSV_PUSH("CSV: tidemark push"),
  CSV_FLOOR("CSV: psql"),
  MARIADB("Init from MariaDB: tidemark load"),
  MARIADB_SEATUNNEL("Init from MariaDB: SeaTunnel"),
  MARIADB_PGLOADER("Init from MariaDB: pgloader"),
  PUSHES_FIRST("1,000 one-row pushes from 32 clients, in their first seconds"),
  PUSHES("1,000 one-row pushes from 32 clients"),
  PGBENCH("1,000 one-row inserts from 32 clients: pgbench"),
  STATUS("tidemark status"),
  HELLO("A Java program that prints a line");

  private final String title;

  Trial(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  boolean isPeer() {
    return name().endsWith("SEATUNNEL") || name().endsWith("PGLOADER");
  }
}
