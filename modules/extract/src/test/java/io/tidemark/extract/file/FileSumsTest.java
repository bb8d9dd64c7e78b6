package io.tidemark.extract.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.tidemark.model.definition.StoreKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class FileSumsTest {
  enum Event {
    WRITE,
    GROW,
    COPY,
    RENAME,
    SAVE_AGAIN
  }

  @Property(tries = 60, seed = "1")
  void eachRowThatWasEverWrittenCountsOnceAndTheStockAgrees(
      @ForAll @Size(max = 12) List<Event> events) throws IOException {
    Path folder = Files.createTempDirectory("inbox");
    try {
      Inbox inbox = new Inbox(folder, new Definitions("team text", "amount bigint"));
      inbox.audience = Definitions.feeding(StoreKind.MART, false);
      long written = 0;
      long loaded = 0;
      int step = 0;
      String name = null;
      String text = "";
      for (Event event : events) {
        long amount = 1L << ++step;
        if (name == null || event == Event.WRITE) {
          name = step + ".csv";
          text = "team,amount\na," + amount;
          written += amount;
          inbox.write(name, text);
          loaded += sum(inbox.load());
        } else if (event == Event.GROW) {
          text += "\na," + amount;
          written += amount;
          inbox.write(name, text);
          assertThatThrownBy(inbox::load).hasMessageContaining("grown");
          loaded += sum(inbox.force());
        } else if (event == Event.SAVE_AGAIN) {
          inbox.write(name, text.replace(',', ';'));
          loaded += sum(inbox.load());
        } else {
          Path other = folder.resolve(step + ".csv");
          Files.copy(folder.resolve(name), other);
          if (event == Event.RENAME) {
            Files.delete(folder.resolve(name));
            name = null;
          }
          assertThatThrownBy(inbox::load).hasMessageContaining("same rows");
          loaded += sum(inbox.skip());
        }
        assertThat(loaded).isEqualTo(written);
        assertThat(sum(inbox.stock().orElseThrow())).isEqualTo(written);
      }
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static long sum(List<String> images) {
    return images.stream().mapToLong(image -> Long.parseLong(image.substring("a|".length()))).sum();
  }
}
