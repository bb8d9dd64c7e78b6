package io.tidemark.extract.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.MemoryPackages;
import io.tidemark.model.request.Content;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileFormsTest {
  private final Definitions source =
      new Definitions("id text", "posting_day date", "amount numeric");
  private final Definitions items = Definitions.items();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,posting_day,amount\n007,2026-01-31,-1234.50\n",
        "\uFEFFID;Posting Day;Amount\r\n007;31.01.2026;1.234,50-\r\n\r\n",
        "Cost report\n\namount\tid\tposting_day\n-1234.50\t007\t20260131\n\t\t\n",
        " id , posting_day , amount \n\"007\",01/31/2026,\"-1,234.50\"",
        "id, posting_day, amount\n007, \"Jan 31, 2026\", \"(1,234.50)\"\n",
        "|id |posting_day|amount|\r|007|31-JAN-2026|-1'234.50|\r",
        "sep=;\nid;postingDay;amount;\n007;2026/1/31;-1 234,50;\n",
        "\"Costs\" of 2026, January;;\nid;\"posting\nday\";amount\n007;31/1/2026;-1,23450E3\n",
        "id,posting_day,amount\nid,posting_day,amount\n007,2026-01-31 00:00:00,\u22121234.50\n\u001A",
        "\n{\"id\":\"007\",\"posting_day\":\"2026-01-31\",\"amount\":-1234.50}\n\n",
        "[{\"amount\":\"-1.234,50\",\"ID\":\"007\",\"posting_day\":20260131}]"
      })
  void ordinarySpellingsReadAlike(String body) {
    assertThat(source.push(body)).containsExactly("007|2026-01-31|-1234.50");
  }

  @Test
  void byteOrderMarksAndGzipAreRead() throws IOException {
    String text = "\uFEFFid,team,amount\n1,Zoë \uD83D\uDE00,1\n";
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    for (String member : List.of(text.substring(0, 9), text.substring(9))) {
      try (OutputStream out = new GZIPOutputStream(zipped)) {
        out.write(member.getBytes(UTF_8));
      }
    }
    for (byte[] body :
        List.of(text.getBytes(UTF_16LE), text.getBytes(UTF_16BE), zipped.toByteArray())) {
      assertThat(items.push(body)).containsExactly("1|Zoë \uD83D\uDE00|1.00");
    }
    byte[] cutOff = Arrays.copyOf(zipped.toByteArray(), zipped.size() - 12);
    assertThatThrownBy(() -> items.push(cutOff)).hasMessageContaining("cannot be read to its end");
  }

  @Test
  void bytesThatAreNotUtf8AreRefusedWithTheirLineUntilTheEncodingIsNamed() {
    byte[] body = ("id,team,amount\n" + "1,a,1\n".repeat(5000) + "2,Zoë,1\n").getBytes(ISO_8859_1);
    assertThatThrownBy(() -> items.push(body)).hasMessageContainingAll("body:5002", "encoding");
    items.encoding = "windows-1252";
    assertThat(items.push(body)).endsWith("2|Zoë|1.00");
  }

  @Test
  void textIsKeptAsWrittenAndOnlyQuotesMakeItEmpty() {
    assertThat(
            items.push(
                "id,team,amount\n1,,\n2,\"\",\"\"\n3,\"a \"\"b\"\",\r\nc\",NULL\n4, 12\" pipe ,1\n5,NULL,1"))
        .containsExactly(
            "1|null|null", "2||null", "3|a \"b\",\r\nc|null", "4| 12\" pipe |1.00", "5|NULL|1.00");
  }

  @Test
  void jsonKeepsNumbersExactAndNestedValuesAsText() {
    Definitions json = new Definitions("n numeric", "t text");
    assertThat(
            json.push(
                "{\"n\":12345678901234567890.123456789,\"t\":{\"a\":[1.10,null]}}\n{\"n\":1.234,\"t\":\"\"}\n{\"t\":null}"))
        .containsExactly(
            "12345678901234567890.123456789|{\"a\":[1.10,null]}", "1.234|", "null|null");
    assertThatThrownBy(() -> json.push("{\"n\":1}\n{\"n\":2\n{\"n\":3}"))
        .hasMessageContainingAll("body:2", "JSON");
    assertThatThrownBy(() -> json.push("{\"n\":1,\"n\":2}")).hasMessageContaining("twice");
    assertThatThrownBy(() -> items.push("{\"team\":\"a\"}")).hasMessageContaining("\"id\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2,a,1.005",
        "2,a,1e13",
        "2,a\0b,1",
        "2,a",
        "2,a,1,50",
        "2,a,\"1",
        "2.5,a,1",
        "2,a,NaN"
      })
  void badRowFailsWithItsLineOrTravelsWithItsFault(String row) {
    String body = "Title\nid,team,amount\n1,\"a\nb\",1.5\n" + row + "\n";
    assertThatThrownBy(() -> items.push(body))
        .isInstanceOf(TidemarkException.class)
        .hasMessageStartingWith("body:5: ");
    MemoryPackages packages = new MemoryPackages();
    Content content =
        items
            .push(
                new ByteArrayInputStream(body.getBytes(UTF_8)),
                Definitions.feeding(StoreKind.STANDARD, true),
                packages)
            .content();
    assertThat(content.faults()).isEqualTo(1);
    assertThat(Definitions.images(packages, content))
        .hasSize(2)
        .last()
        .asString()
        .matches("(?s).* body:5 \\{\\w+=.*");
  }

  @Test
  void openQuoteThatSwallowsLaterRowsIsNeverQuarantined() {
    InputStream body = new ByteArrayInputStream("id,team,amount\n1,\"a,1\n2,b,2\n".getBytes(UTF_8));
    assertThatThrownBy(
            () ->
                items.push(
                    body, Definitions.feeding(StoreKind.STANDARD, true), new MemoryPackages()))
        .hasMessageContainingAll("body:2", "quote");
  }

  @Test
  void lineOfTotalsIsRefusedButARowThatIsOnlyCalledTotalIsNot() {
    assertThatThrownBy(() -> source.push("id,posting_day,amount\n1,2026-01-31,5\nTotal,,5"))
        .hasMessageContainingAll("body:3", "totals");
    assertThat(items.push("team,id,amount\na,1,5\nTotal,2,5")).endsWith("2|Total|5.00");
  }

  @Test
  void rowsAboveTheHeaderAreNotTakenForATitle() {
    assertThatThrownBy(() -> items.push("1,a,1\n2,b,2\nid,team,amount\n"))
        .hasMessageContainingAll("body:3", "header");
  }

  @Test
  void headerThatLacksRepeatsOrAddsAColumnIsRefusedWithItsName() {
    assertThatThrownBy(() -> items.push("id,team\n1,a"))
        .hasMessageContainingAll("body:1", "\"amount\"");
    assertThatThrownBy(() -> items.push("id,team,amount,team\n"))
        .hasMessageContaining("\"team\" twice");
    assertThatThrownBy(() -> items.push("id,team,amount,note\n1,a,1,x"))
        .hasMessageContaining("\"note\"");
    assertThatThrownBy(() -> items.push("{\"id\":1}\n{\"id\":2,\"amont\":1}"))
        .hasMessageContainingAll("body:2", "\"amont\"", "\"amount\"");
  }
}
