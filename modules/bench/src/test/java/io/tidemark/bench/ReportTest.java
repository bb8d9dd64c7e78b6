package io.tidemark.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.bench.rig.Sample;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  private final Results results = new Results();

  @Test
  void medianIsHeldAgainstTheFastestPeer() {
    for (double seconds : new double[] {5, 4, 90}) {
      results.add(Trial.INIT, new Sample(seconds, 0, 300));
    }
    results.add(Trial.INIT_SEATUNNEL, new Sample(20, 2, 900));
    assertThat(report())
        .contains("| 4.00x as fast | at least 3.0x | met |", "| 18.00 s | 900 MB |");

    results.add(Trial.INIT_PGLOADER, new Sample(14, 0, 0));
    assertThat(report()).contains("| 2.80x as fast | at least 3.0x | missed |");
  }

  @Test
  void targetWithoutItsBaselineIsNeitherMetNorMissed() {
    results.add(Trial.INIT, new Sample(1, 0, 0));

    assertThat(report()).contains("| not measured |").doesNotContain("| met |");
  }

  private String report() {
    return new Report(results).markdown("", 3, List.of(Job.INIT));
  }
}
