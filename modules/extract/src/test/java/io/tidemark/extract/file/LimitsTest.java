package io.tidemark.extract.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterators;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.pack.MemoryPackages;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
  private final Definitions items = Definitions.items();

  static List<String[]> endless() {
    return List.of(
        new String[] {"id,team,amount\n1,", "x", "16 MB"},
        new String[] {"id,team,amount\n1,\"", "x\n", "16 MB"},
        new String[] {"id, team, amount\n1, \"", "x\n", "16 MB"},
        new String[] {"id,team,amount\n1", ",", "1600 columns"},
        new String[] {"id", ",x", "1600 columns"},
        new String[] {"", "x", "16 MB"},
        new String[] {"{\"team\":\"", "x", "too long"},
        new String[] {"{\"team\":[", "\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\",", "16 MB"},
        new String[] {"{\"team\":", "[", "nested"});
  }

  @ParameterizedTest
  @MethodSource("endless")
  void endlessInputIsRefusedAtItsLimit(String start, String repeated, String limit) {
    byte[] block = repeated.repeat(4096).getBytes(UTF_8);
    Iterator<InputStream> parts =
        Stream.<InputStream>iterate(
                new ByteArrayInputStream(start.getBytes(UTF_8)),
                unused -> new ByteArrayInputStream(block))
            .iterator();
    InputStream body = new SequenceInputStream(Iterators.asEnumeration(parts));
    assertThatThrownBy(
            () ->
                items.push(
                    body, Definitions.feeding(StoreKind.STANDARD, true), new MemoryPackages()))
        .hasMessageContaining(limit)
        .satisfies(e -> assertThat(Problem.of(e).code()).isEqualTo(ErrorCode.TOO_LARGE));
  }

  @Test
  void gzipBombIsRefusedWithoutBeingUnpacked() throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(member)) {
      out.write(new byte[1 << 20]);
    }
    ByteArrayOutputStream gigabyte = new ByteArrayOutputStream();
    for (int i = 0; i < 1024; i++) {
      member.writeTo(gigabyte);
    }
    assertThatThrownBy(() -> items.push(gigabyte.toByteArray())).hasMessageContaining("16 MB");
  }

  @Test
  void rowOfSeveralMegabytesPasses() {
    String large = "ü".repeat(4 << 20);
    assertThat(
            items.push("id,team,amount\n1," + large + ",1").equals(List.of("1|" + large + "|1.00")))
        .isTrue();
  }

  @Test
  void widestTablePasses() {
    List<String> names = IntStream.range(0, 1600).mapToObj(n -> "c" + n).toList();
    Definitions wide =
        new Definitions(names.stream().map(name -> name + " bigint").toArray(String[]::new));
    assertThat(wide.push(String.join(",", names) + "\n" + "1,".repeat(1599) + "2"))
        .containsExactly("1|".repeat(1599) + "2");
  }
}
