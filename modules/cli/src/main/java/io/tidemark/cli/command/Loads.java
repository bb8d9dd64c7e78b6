package io.tidemark.cli.command;

import io.tidemark.cli.output.ProgressLine;
import io.tidemark.cli.output.Table;
import io.tidemark.cli.output.Text;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.SourceClient;
import io.tidemark.client.TidemarkClient;
import io.tidemark.client.api.Calls;
import io.tidemark.model.error.Futures;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.StoreOutcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;

/** The loads of one command. One source's failure does not hold up the others. */
final class Loads {
  // A node has four connections to a source's database. A further load would wait for one, and
  // fail if those before it were long.
  private static final int AT_ONCE = 4;

  private final Invocation invocation;
  private final TidemarkClient client;
  private final List<String> sources;
  private final boolean inOrder;

  // In the order in which they came.
  private final Map<String, LoadReport> reports =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final Map<String, Problem> failures = new ConcurrentHashMap<>();

  Loads(Invocation invocation, TidemarkClient client, List<String> sources, boolean inOrder) {
    this.invocation = invocation;
    this.client = client;
    this.sources = sources;
    this.inOrder = inOrder;
  }

  /** Only starts them, and gives the exit status. */
  int start(Calls.Load load) {
    callEach(source -> source.startLoad(load, Duration.ZERO));
    List<LoadReport> started = reportsBySource();
    invocation.show(
        started,
        () ->
            started.forEach(report -> invocation.terminal().print(report.source() + ": started")));
    return tellProblems();
  }

  /** Waits for them, prints their requests, and gives the exit status. */
  int run(Calls.Load load) {
    try (ProgressLine progress = new ProgressLine(invocation.terminal())) {
      callEach(
          source -> {
            LoadReport report = source.load(load, progress.interval(), progress::show);
            progress.show(report);
            return report;
          });
    }
    List<RequestReport> requests = new ArrayList<>();
    reportsBySource().forEach(report -> requests.addAll(report.requests()));
    invocation.show(requests, () -> print(requests));
    return tellProblems();
  }

  private void callEach(Function<SourceClient, LoadReport> call) {
    if (inOrder || sources.size() == 1) {
      sources.forEach(source -> call(source, call));
      return;
    }
    ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE);
    try {
      sources.stream()
          .map(source -> CompletableFuture.runAsync(() -> call(source, call), pool))
          .toList()
          .forEach(Futures::await);
    } finally {
      pool.shutdownNow();
    }
  }

  private void call(String source, Function<SourceClient, LoadReport> call) {
    try {
      LoadReport report = call.apply(client.source(source));
      reports.put(source, report);
      report.problem().ifPresent(problem -> failures.put(source, problem));
    } catch (TidemarkException e) {
      failures.put(source, e.problem());
    }
  }

  private List<LoadReport> reportsBySource() {
    return sources.stream().flatMap(source -> Stream.ofNullable(reports.get(source))).toList();
  }

  private void print(List<RequestReport> requests) {
    Table table = new Table("SOURCE", "REQUEST", "MODE", "ROWS", "TIME", "SELECTION");
    for (RequestReport request : requests) {
      table.add(
          request.source(),
          Long.toString(request.request()),
          request.mode(),
          Text.number(request.rows()),
          Text.duration(Duration.between(request.began(), request.ended())),
          request.selection());
    }
    if (!requests.isEmpty()) {
      invocation.terminal().print(table);
    }
    for (LoadReport report : reportsBySource()) {
      if (report.requests().isEmpty() && report.problem().isEmpty()) {
        invocation.terminal().print(report.source() + ": nothing new");
      }
    }
  }

  /** Tells each problem once, and gives the exit status. */
  private int tellProblems() {
    // A store with several feeds is reported as the last of their loads left it.
    Map<String, StoreOutcome> stores = new LinkedHashMap<>();
    for (LoadReport report : reports.values()) {
      report.stores().forEach(store -> stores.put(store.store(), store));
    }
    int status = Downstream.report(invocation.terminal(), stores.values());
    Set<Problem> told = new HashSet<>();
    stores.values().forEach(store -> store.problem().ifPresent(told::add));
    for (String source : sources) {
      Problem problem = failures.get(source);
      if (problem != null) {
        if (told.add(problem)) {
          invocation.terminal().complain(sources.size() > 1 ? problem.at(source) : problem);
        }
        status = Math.max(status, problem.code().exitStatus());
      }
    }
    return status;
  }
}
