package io.tidemark.model.definition;

import static com.google.common.base.Preconditions.checkArgument;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** When work is due. It follows from the clock alone, so it needs no state to survive a restart. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Schedule.Every.class, name = "every"),
  @JsonSubTypes.Type(value = Schedule.Cron.class, name = "cron")
})
public sealed interface Schedule {
  /** The first due time after {@code time}. {@code spread} keeps equal intervals apart. */
  Instant next(Instant time, int spread);

  record Every(Duration interval) implements Schedule {
    public Every {
      checkArgument(interval.toMillis() > 0, "an interval must be longer than nothing");
    }

    @Override
    public Instant next(Instant time, int spread) {
      long period = interval.toMillis();
      long now = time.toEpochMilli();
      return Instant.ofEpochMilli(now + period - Math.floorMod(now - spread, period));
    }
  }

  /** Five fields, as in a crontab. */
  record Cron(String expression, ZoneId zone) implements Schedule {
    public Cron {
      checkArgument(
          times(expression).nextExecution(ZonedDateTime.now(zone)).isPresent(), "it is never due");
    }

    @Override
    public Instant next(Instant time, int spread) {
      return times(expression).nextExecution(time.atZone(zone)).orElseThrow().toInstant();
    }

    private static ExecutionTime times(String expression) {
      CronParser parser =
          new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
      return ExecutionTime.forCron(parser.parse(expression));
    }
  }
}
