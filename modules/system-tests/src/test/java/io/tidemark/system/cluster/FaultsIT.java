package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.postgres.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The system properties that choose another run are in docs/failures.md. */
class FaultsIT {
  private static final long SEED = Long.getLong("faults.seed", 1);
  private static final Integer COUNT = Integer.getInteger("faults.count");
  private static final String KIND = System.getProperty("faults.kind", "");
  private static final long MINUTES = Long.getLong("faults.minutes", 24 * 60);

  @Test
  void everyAcknowledgedChangeIsSummedOnceThroughAllFaults() throws IOException {
    Path logs = Path.of("target/faults").toAbsolutePath();
    Folders.delete(logs);
    try (Site site = new Site(logs)) {
      site.nodes.restore();
      try (Workload load = new Workload(site, SEED)) {
        Checker checker = new Checker(site, load);
        checker.awaitProgress();
        Instant end = Instant.now().plus(Duration.ofMinutes(MINUTES));
        Faults faults = new Faults(site, checker, new Random(SEED));
        for (Faults.Fault fault : COUNT == null ? faults.eachKind() : faults.many(COUNT)) {
          Instant began = Instant.now();
          if (began.isAfter(end)) {
            break;
          } else if (!fault.kind().contains(KIND)) {
            continue;
          }
          System.out.printf("%s %s: %s", began, fault.kind(), fault.detail());
          fault.strike().run();
          site.nodes.restore();
          checker.awaitProgress();
          System.out.printf(", over in %d ms%n", Duration.between(began, Instant.now()).toMillis());
        }
        checker.awaitExactSums();
        System.out.printf(
            "Exact after %d pushes, %d row changes and %d looks at the stores%n",
            load.pushers.stream().mapToLong(Pusher::acknowledged).sum(),
            load.ofStore.sum(),
            checker.looks());
        theCheckerFailsWithoutTheFence(site, load);
      }
    }
  }

  /** Lets one request's rows commit while the store's position stays, so that it comes again. */
  private static void theCheckerFailsWithoutTheFence(Site site, Workload load) {
    site.far.execute(
        """
        CREATE SEQUENCE public.commits;
        CREATE FUNCTION public.stay() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
          IF nextval('public.commits') = 1 THEN
            RETURN OLD;
          END IF;
          RETURN NEW;
        END $$;
        CREATE TRIGGER stay BEFORE UPDATE ON tidemark.store FOR EACH ROW
          WHEN (NEW.table_name = 'pushes' AND NEW.state::text <> OLD.state::text)
          EXECUTE FUNCTION public.stay();
        CREATE RULE again AS ON INSERT TO tidemark.request DO INSTEAD NOTHING;
        CREATE RULE again AS ON INSERT TO tidemark.applied DO INSTEAD NOTHING""");
    load.pushers.get(0).resume();
    assertThatThrownBy(
            () ->
                Nodes.until(
                    "a violation",
                    () -> {
                      load.crew.check();
                      return false;
                    }))
        .hasMessageContaining("marts hold whole requests, once");
  }
}
