package io.tidemark.server.node;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import org.junit.jupiter.api.Test;

class LogLineTest {
  @Test
  void passwordsInUrlsAreHiddenInMessagesAndTraces() {
    String line =
        layOut(
            Level.ERROR,
            "jdbc:postgresql://db/erp?password=hunter2&user=ann",
            new IllegalStateException("jdbc:mariadb://ann:hunter2@db/erp"));

    assertThat(line).doesNotContain("hunter2").contains("user=ann", "@db/erp", "\tat ");
  }

  @Test
  void warningIsOneLineWhateverItQuotes() {
    String line = layOut(Level.WARN, "first\nsecond", new IllegalStateException("third\r\nfourth"));

    assertThat(line).hasLineCount(1).contains("WARN Ods: first second", "third fourth");
  }

  private static String layOut(Level level, String message, Throwable failure) {
    var logger = new LoggerContext().getLogger("io.tidemark.Ods");
    return new LogLine().doLayout(new LoggingEvent("", logger, level, message, failure, null));
  }
}
