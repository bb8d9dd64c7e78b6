package io.tidemark.server.node;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Lays out an event as one line. Only Tidemark's own errors add a stack trace. */
final class LogLine extends LayoutBase<ILoggingEvent> {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  // Libraries quote JDBC URLs in their messages.
  private static final Pattern PASSWORD = Pattern.compile("(?i)(password=)[^&\\s]+");
  private static final Pattern LOGIN = Pattern.compile("(://[^/:@\\s]*:)[^/@\\s]+@");
  // Users' text must not be able to pose as another event.
  private static final Pattern BREAKS = Pattern.compile("\\p{Cntrl}+");

  @Override
  public String doLayout(ILoggingEvent event) {
    String logger = event.getLoggerName();
    String text = String.valueOf(event.getFormattedMessage());
    String trace = "";
    IThrowableProxy failure = event.getThrowableProxy();
    if (failure != null
        && event.getLevel().isGreaterOrEqual(Level.ERROR)
        && logger.startsWith("io.tidemark")) {
      trace = ThrowableProxyUtil.asString(failure);
    } else if (failure != null) {
      text += " (" + failure.getClassName() + ": " + failure.getMessage() + ")";
    }
    String line =
        String.join(
            " ",
            TIME.format(event.getInstant()),
            event.getLevel().toString(),
            logger.substring(logger.lastIndexOf('.') + 1) + ":",
            BREAKS.matcher(text).replaceAll(" "));
    return withoutPasswords(line + "\n" + trace);
  }

  private static String withoutPasswords(String text) {
    return LOGIN.matcher(PASSWORD.matcher(text).replaceAll("$1***")).replaceAll("$1***@");
  }
}
