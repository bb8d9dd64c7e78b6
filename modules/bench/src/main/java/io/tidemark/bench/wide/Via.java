package io.tidemark.bench.wide;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.bench.rig.Tidemark;
import io.tidemark.testing.process.HttpCalls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The two interfaces to a node. Each call returns once the stores downstream have its result. */
enum Via {
  HTTP {
    @Override
    String load(Tidemark tidemark, String source, String mode) {
      return tidemark.loadOverHttp(source, mode);
    }

    @Override
    void push(Tidemark tidemark, String source, Path file) {
      String path = "/v1/sources/" + source;
      HttpCalls http = tidemark.node().http();
      try {
        http.call(
                "POST",
                path + "/records",
                Files.readString(file),
                Map.of("Content-Type", "text/csv"))
            .succeeded();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      http.get(path + "/downstream?wait=60").succeeded();
    }

    @Override
    String show(Tidemark tidemark, String store, boolean changeLog, String format) {
      String path = "/v1/stores/" + store + (changeLog ? "/change-log" : "/rows");
      return tidemark.node().http().get(path + "?format=" + format).succeeded().body();
    }

    @Override
    void verify(Tidemark tidemark, String store) {
      String path = "/v1/stores/" + store + "/verifications?wait=60";
      String report = tidemark.node().http().json("POST", path, "{}").succeeded().body();
      checkState(
          report.contains("\"missing\":0,\"extra\":0,\"different\":0"), "not equal: %s", report);
    }

    @Override
    void rollBackToFirst(Tidemark tidemark, String store) {
      HttpCalls http = tidemark.node().http();
      http.json("POST", "/v1/stores/" + store + "/rollback", "{\"to\": 1}").succeeded();
      http.get("/v1/stores/" + store + "/downstream?wait=60").succeeded();
    }
  },

  COMMAND {
    @Override
    String load(Tidemark tidemark, String source, String mode) {
      return tidemark.run("load", source, "--mode", mode, "--json").out();
    }

    @Override
    void push(Tidemark tidemark, String source, Path file) {
      tidemark.run("push", source, file.toString());
    }

    @Override
    String show(Tidemark tidemark, String store, boolean changeLog, String format) {
      return (changeLog
              ? tidemark.run("show", store, "--format", format, "--change-log")
              : tidemark.run("show", store, "--format", format))
          .out();
    }

    @Override
    void verify(Tidemark tidemark, String store) {
      tidemark.run("verify", store);
    }

    @Override
    void rollBackToFirst(Tidemark tidemark, String store) {
      tidemark.run("rollback", store, "--to", "1");
    }
  };

  /** Gives the report, as JSON. */
  @CanIgnoreReturnValue
  abstract String load(Tidemark tidemark, String source, String mode);

  abstract void push(Tidemark tidemark, String source, Path file);

  abstract String show(Tidemark tidemark, String store, boolean changeLog, String format);

  abstract void verify(Tidemark tidemark, String store);

  abstract void rollBackToFirst(Tidemark tidemark, String store);
}
