package io.tidemark.client.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Replies;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.json.Json;
import io.tidemark.model.report.Member;
import io.tidemark.model.report.QueueStatus;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.report.Status;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.model.report.StoreStatus;
import io.tidemark.model.report.SubscriberStatus;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.model.request.Observation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RecordJsonTest {
  @Property(seed = "7", tries = 200)
  void readsAndWritesWhatDataBindingDoes(
      @ForAll String text,
      @ForAll Optional<String> maybe,
      @ForAll long number,
      @ForAll int seconds,
      @ForAll boolean flag,
      @ForAll ErrorCode code,
      @ForAll SourceStatus.State state)
      throws IOException {
    Instant time = Instant.ofEpochSecond(seconds, Math.floorMod(number, 1_000_000_000));
    Optional<Problem> problem = maybe.map(remedy -> new Problem(code, text, remedy));
    SubscriberStatus subscriber =
        new SubscriberStatus(
            text, flag, SubscriberStatus.State.ENDED, number, 1, 2, maybe.map(any -> time));
    QueueStatus queue = new QueueStatus(number, seconds, List.of(subscriber));
    Observation seen = new Observation(text, maybe, Optional.of(time), List.of(text));
    VerifyReport verified =
        new VerifyReport(
            text,
            time,
            1,
            2,
            3,
            List.of(new VerifyReport.Difference("extra", Map.of(text, maybe))),
            flag);
    Status status =
        new Status(
            List.of(
                new SourceStatus(
                    text,
                    text,
                    state,
                    Map.of(text, text),
                    Optional.of(seen),
                    List.of(),
                    Optional.of(time),
                    Optional.empty(),
                    number,
                    problem,
                    queue,
                    text)),
            List.of(
                new StoreStatus(
                    text,
                    StoreKind.MART,
                    text,
                    List.of(FeedName.store(text)),
                    StoreOutcome.State.WAITING,
                    problem,
                    number,
                    queue,
                    Optional.of(verified),
                    text)),
            List.of(new Member(text, "Up", flag, !flag)));

    assertThat(RecordJson.write(status)).isEqualTo(Json.write(status));
    byte[] served = Json.MAPPER.writeValueAsBytes(status);
    assertThat(RecordJson.readReply(new ByteArrayInputStream(served), Status.class))
        .isEqualTo(status);
  }

  @Test
  void callMayLeaveOutFlagsListsAndOptionalMembers() throws IOException {
    assertThat(RecordJson.readCall(in("{}"), Calls.Load.class)).isEqualTo(Calls.Load.AUTO);
  }

  @Test
  void replyMayHaveMembersOfANewerNode() throws IOException {
    assertThat(RecordJson.readReply(in("{'new': {'a': [1]}, 'rows': 3}"), Replies.RowCount.class))
        .isEqualTo(new Replies.RowCount(3));
  }

  @Test
  void wrongCallIsRefusedWithItsPlace() {
    refused("{'forse': true}", Calls.Load.class, "no member \"forse\"");
    refused("{'force': 'yes'}", Calls.Load.class, "/force must be true or false");
    refused("{'mode': 'all'}", Calls.Load.class, "init-without-data");
    refused("{'asOf': '31.1.26'}", Calls.Load.class, "2026-01-31");
    refused("{'select': [null]}", Calls.Load.class, "/select/0 must be text");
    refused("{'select': ['a", Calls.Load.class, "end-of-input");
    refused("{} {}", Calls.Load.class, "follows its end");
    refused(" ", Calls.Load.class, "must be an object");
    refused("{}", Calls.Rollback.class, "\"to\" is missing");
    refused("{'to': 1.5}", Calls.Rollback.class, "whole number");
  }

  private static void refused(String json, Class<?> type, String cause) {
    assertThatThrownBy(() -> RecordJson.readCall(in(json), type))
        .isInstanceOf(JsonProcessingException.class)
        .hasMessageContaining(cause);
  }

  private static InputStream in(String json) {
    return new ByteArrayInputStream(json.replace('\'', '"').getBytes(UTF_8));
  }
}
