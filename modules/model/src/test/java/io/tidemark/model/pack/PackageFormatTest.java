package io.tidemark.model.pack;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.RowBuilder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;

class PackageFormatTest {
  @Property(tries = 200, seed = "1")
  void imagesComeBackInOrderWhateverThePackageSize(
      @ForAll List<@AlphaChars String> texts,
      @ForAll @IntRange(min = 1, max = 400) int packageBytes) {
    Packages packages = new MemoryPackages();
    BatchWriter writer = new BatchWriter(packages, packageBytes);
    List<String> written = new ArrayList<>();
    for (String text : texts) {
      RecordMode mode = RecordMode.ofCode(" XADRN".charAt(text.length() % 6));
      Fault fault = text.startsWith("a") ? new Fault("here", text, Map.of()) : null;
      writer.accept(mode, new RowBuilder().addNull().addText(text).build(), fault);
      written.add(mode + text + fault);
    }
    List<String> read = new ArrayList<>();
    PackageFormat.read(
        packages, writer.finish(), (mode, row, fault) -> read.add(mode + row.text(1) + fault));
    assertThat(read).isEqualTo(written);
  }

  @Example
  void packageOfVersionOneStaysReadable() {
    List<String> read = new ArrayList<>();
    PackageFormat.read(
        HexFormat.of()
            .parseHex("01" + "0000000d" + "d0" + "58" + "0002" + "ffffffff" + "000000026869"),
        (mode, row, fault) -> read.add(mode + " " + row.isNull(0) + " " + row.text(1)));
    assertThat(read).containsExactly("before true hi");
  }
}
