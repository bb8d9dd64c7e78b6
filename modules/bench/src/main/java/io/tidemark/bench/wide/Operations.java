package io.tidemark.bench.wide;

import static com.google.common.base.Preconditions.checkState;

import io.tidemark.bench.rig.Checksum;
import io.tidemark.bench.rig.CostItems;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.bench.rig.Tidemark;
import io.tidemark.testing.process.HttpCalls;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/**
 * What users do with a store that is loaded: read it, subscribe to it, compare it, roll it back.
 */
record Operations(Rig rig, Timings timings, String name, int rows, Via via) {
  static final String TITLE = "operations";

  void run() {
    Tidemark tidemark = rig.tidemark();
    CostItems items = rig.costItems(name, rows);
    tidemark.apply(items.source(name), CostItems.storeAndMart(name));
    tidemark.run("load", name);
    Checksum first = Checksum.of(rig.source(), "TABLE " + name);

    show("show as CSV", false, "csv");
    show("show as JSON", false, "json");
    show("show the change log", true, "csv");
    if (via == Via.COMMAND) {
      show("show as a table", false, "table");
    } else {
      pages();
      add("a subscriber's init", subscribe());
    }
    add("verify", time(() -> via.verify(tidemark, name)));

    items.changeATenth("now()");
    tidemark.run("load", name);
    Sample rollback = time(() -> via.rollBackToFirst(tidemark, name));
    first.check(rig.target(), "TABLE ods." + name);
    add("rollback of a tenth", rollback);

    tidemark.run("resume", name);
    tidemark.run("load", name);
    Sample again = time(() -> via.load(tidemark, name, "init"));
    items.checkWithMart(rig.target(), name);
    add("starting over", again);
    tidemark.run("drop", "store", name + "_totals");
    tidemark.drop(name);
  }

  private Sample time(Runnable work) {
    rig.checkpoint();
    return rig.tidemark().time(work);
  }

  private void show(String step, boolean changeLog, String format) {
    AtomicReference<String> shown = new AtomicReference<>("");
    Sample sample = time(() -> shown.set(via.show(rig.tidemark(), name, changeLog, format)));
    long found = Pattern.compile("CC\\d{5}").matcher(shown.get()).results().count();
    checkState(found == rows, "%s gave %s rows", step, found);
    add(step, sample);
  }

  private void pages() {
    page("the console", "/");
    page("the console's status", "/v1/status");
    page("the console's requests", "/v1/sources/" + name + "/requests");
    page("the console's rows", "/v1/stores/" + name + "/rows?limit=100");
    page(
        "the console's rows by key",
        "/v1/stores/" + name + "/rows?limit=100&select=document_no=100000007");
    page("the console's change log", "/v1/stores/" + name + "/change-log?limit=100");
    page("metrics", "/metrics");
  }

  private void page(String step, String path) {
    HttpCalls http = rig.tidemark().node().http();
    add(step, Sample.medianOf(5, () -> Sample.time(() -> http.get(path).succeeded())));
  }

  private Sample subscribe() {
    HttpCalls http = rig.tidemark().node().http();
    String path = "/v1/stores/" + name + "/subscribers/bench";
    Sample sample =
        Sample.time(
            () -> {
              http.json("PUT", path, "{\"init\": true}").succeeded();
              long fetched = 0;
              while (fetched < rows) {
                HttpCalls.Reply reply = http.json("POST", path + "/fetch?wait=60", "").succeeded();
                checkState(reply.status() == 200, "only %s rows came", fetched);
                fetched += reply.body().lines().count();
                String handout =
                    reply.header("Tidemark-Request") + "/" + reply.header("Tidemark-Package");
                http.json("POST", path + "/confirm/" + handout, "").succeeded();
              }
              checkState(fetched == rows, "%s rows came", fetched);
            });
    http.json("DELETE", path, "").succeeded();
    return sample;
  }

  private void add(String step, Sample sample) {
    timings.add(TITLE, step, rows, via, sample);
  }
}
