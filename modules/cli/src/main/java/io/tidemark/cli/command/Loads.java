package io.tidemark.cli.command;

import io.tidemark.cli.output.ProgressLine;
import io.tidemark.cli.output.Table;
import io.tidemark.cli.output.Terminal;
import io.tidemark.cli.output.Text;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.TidemarkClient;
import io.tidemark.client.api.Calls;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.StoreOutcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** What a command's loads have delivered, and how the stores took it. */
final class Loads {
  private static final int AT_ONCE = 4;

  private final Invocation invocation;
  private final TidemarkClient client;
  private final Map<String, List<RequestReport>> delivered = new LinkedHashMap<>();
  private final Map<String, Problem> failures = new LinkedHashMap<>();
  private final Map<String, StoreOutcome> stores = new LinkedHashMap<>();

  Loads(Invocation invocation, TidemarkClient client) {
    this.invocation = invocation;
    this.client = client;
  }

  /** One source's failure does not hold up the others. */
  void run(List<String> sources, Calls.Load load, boolean inOrder) {
    sources.forEach(source -> delivered.put(source, List.of()));
    try (ProgressLine progress = new ProgressLine(invocation.terminal())) {
      if (inOrder || sources.size() == 1) {
        sources.forEach(source -> run(source, load, progress));
        return;
      }
      ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE);
      try {
        sources.stream()
            .map(source -> CompletableFuture.runAsync(() -> run(source, load, progress), pool))
            .toList()
            .forEach(CompletableFuture::join);
      } finally {
        pool.shutdownNow();
      }
    }
  }

  private void run(String source, Calls.Load load, ProgressLine progress) {
    try {
      add(source, client.source(source).load(load, progress.interval(), progress::show));
    } catch (TidemarkException e) {
      fail(source, e.problem());
    }
  }

  private synchronized void add(String source, LoadReport report) {
    delivered.put(source, report.requests());
    // A store with several feeds is reported as the last of their loads left it.
    report.stores().forEach(store -> stores.put(store.store(), store));
    if (report.problem().isPresent()) {
      fail(source, report.problem().get());
    }
  }

  private synchronized void fail(String source, Problem problem) {
    failures.put(source, problem);
  }

  /** Prints the requests and all that went wrong, and gives the exit status. */
  int report() {
    List<RequestReport> requests = new ArrayList<>();
    delivered.values().forEach(requests::addAll);
    invocation.show(requests, this::printRequests);
    Terminal terminal = invocation.terminal();
    int status = Downstream.report(terminal, stores.values());
    Set<Problem> told = new HashSet<>();
    stores.values().forEach(store -> store.problem().ifPresent(told::add));
    for (Map.Entry<String, Problem> failure : failures.entrySet()) {
      Problem problem = failure.getValue();
      if (told.add(problem)) {
        terminal.complain(delivered.size() > 1 ? problem.at(failure.getKey()) : problem);
      }
      status = Math.max(status, problem.code().exitStatus());
    }
    return status;
  }

  private void printRequests() {
    Table table = new Table("SOURCE", "REQUEST", "MODE", "ROWS", "TIME", "SELECTION");
    boolean any = false;
    for (Map.Entry<String, List<RequestReport>> source : delivered.entrySet()) {
      for (RequestReport request : source.getValue()) {
        any = true;
        table.add(
            request.source(),
            Long.toString(request.request()),
            request.mode(),
            Text.number(request.rows()),
            Text.duration(Duration.between(request.began(), request.ended())),
            request.selection());
      }
    }
    if (any) {
      invocation.terminal().print(table);
    }
    delivered.forEach(
        (source, requests) -> {
          if (requests.isEmpty() && !failures.containsKey(source)) {
            invocation.terminal().print(source + ": nothing new");
          }
        });
  }
}
