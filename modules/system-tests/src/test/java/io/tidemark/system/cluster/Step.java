package io.tidemark.system.cluster;

import io.tidemark.testing.TestDatabase;

/** The transactions that a request passes through, and the others that hold a shared lock. */
enum Step {
  PACKAGE("INSERT ON tidemark.package"),
  JOURNAL("INSERT ON tidemark.event_journal"),
  QUEUE("INSERT ON tidemark.receipt"),
  /** A store's transaction, when the server has just asked for the rows of a COPY. */
  COPY(""),
  STORE("UPDATE ON tidemark.store"),
  CONFIRM("UPDATE ON tidemark.subscription"),
  SWEEP("DELETE ON tidemark.package"),
  CATALOG("UPDATE ON tidemark.catalog");

  private final String event;

  Step(String event) {
    this.event = event;
  }

  /** Makes the database send a notice at this step, for {@link Tripwire} to see. */
  void announceIn(TestDatabase database) {
    database.execute(
        """
        CREATE OR REPLACE FUNCTION public.announce() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
          RAISE NOTICE 'step %', TG_ARGV[0];
          RETURN NULL;
        END $$""");
    if (this != COPY) {
      database.execute(
          "CREATE TRIGGER announce_%1$s AFTER %2$s EXECUTE FUNCTION public.announce('%1$s')"
              .formatted(name(), event));
    }
  }

  /** Whether the server's bytes show this step. */
  boolean isIn(String reply) {
    return this == COPY ? reply.startsWith("G\0\0\0") : reply.contains("step " + name() + "\0");
  }
}
