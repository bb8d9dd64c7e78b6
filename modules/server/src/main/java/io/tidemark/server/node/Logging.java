package io.tidemark.server.node;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends the log to standard error. Logback finds this class as a service, which spares each start
 * the XML parser. A file named by {@code -Dlogback.configurationFile} takes its place.
 */
public final class Logging extends ContextAwareBase implements Configurator {
  private static final String OWN = "io.tidemark";
  private static final String LEVEL = "TIDEMARK_LOG";
  // The driver logs a malformed URL whole, past Logback.
  // Its logger is held here, since one that nobody holds loses its settings.
  private static final java.util.logging.Logger DRIVER =
      java.util.logging.Logger.getLogger("org.postgresql");

  @Override
  public ExecutionStatus configure(LoggerContext logs) {
    DRIVER.setUseParentHandlers(false);
    if (System.getProperty("logback.configurationFile") != null) {
      return ExecutionStatus.INVOKE_NEXT_IF_ANY;
    }
    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setContext(logs);
    encoder.setLayout(new LogLine());
    ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
    appender.setContext(logs);
    appender.setTarget("System.err");
    appender.setEncoder(encoder);
    appender.start();
    logs.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);

    Level own = Level.toLevel(System.getenv(LEVEL), Level.INFO);
    logs.getLogger(OWN).setLevel(own);
    logs.getLogger(Logger.ROOT_LOGGER_NAME)
        .setLevel(own.isGreaterOrEqual(Level.INFO) ? Level.WARN : Level.INFO);
    // Their failures come back as exceptions, which Tidemark reports in its own words.
    logs.getLogger("com.zaxxer.hikari").setLevel(Level.OFF);
    logs.getLogger("org.flywaydb").setLevel(Level.OFF);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  /** For a command that reports on its own work: only Tidemark's errors, unless a level is set. */
  public static void quieten() {
    if (System.getenv(LEVEL) == null
        && LoggerFactory.getILoggerFactory() instanceof LoggerContext logs) {
      logs.getLogger(OWN).setLevel(Level.ERROR);
      logs.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.OFF);
    }
  }
}
