package io.tidemark.cluster.store;

import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.source.SourceCommand;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.extract.Audience;
import io.tidemark.extract.Cancellation;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Extractor;
import io.tidemark.extract.Job;
import io.tidemark.extract.Receipts;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.checksum.ChecksumSql;
import io.tidemark.model.checksum.Checksums;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.Receipt;
import io.tidemark.model.request.Request;
import io.tidemark.storage.pack.ScratchPackages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A source, read as its next loads would read it. Nothing of that is kept. */
final class SourceWitness implements Witness {
  /** How far back the last full load is looked for, behind loads that found nothing. */
  private static final int LOOK_BACK = 1000;

  private final Services services;
  private final Catalog catalog;
  private final Identity identity;
  private final Source source;
  private final Extractor extractor;
  private final ScratchPackages scratch;

  SourceWitness(Services services, Catalog catalog, Identity identity, ScratchPackages scratch) {
    this.services = services;
    this.catalog = catalog;
    this.identity = identity;
    this.scratch = scratch;
    source = identity.source(catalog);
    extractor = services.extractor(source, catalog);
  }

  @Override
  public boolean hasChecksums() {
    return extractor.checksummed().isPresent();
  }

  @Override
  public Optional<Checksums> checksums(ChecksumSql sql) {
    Job job = job(services.describe(identity).pointer(), List::of);
    return extractor.checksummed().orElseThrow().checksums(source.description(), job, sql);
  }

  @Override
  public Account account(Optional<Doubt> doubt) {
    SourceCommand.Description now = services.describe(identity);
    Map<String, Receipt> receipts = new LinkedHashMap<>();
    services
        .sourceLog(source.generation())
        .receipts()
        .forEach(receipt -> receipts.put(receipt.name(), receipt));
    List<Content> waiting = new ArrayList<>();
    Pointer pointer = now.pointer();
    Extraction found;
    do {
      found = extract(job(pointer, () -> List.copyOf(receipts.values())), doubt);
      waiting.add(found.content());
      pointer = found.pointer();
      for (Receipt receipt : found.receipts()) {
        receipts.remove(receipt.name());
        receipts.put(receipt.name(), receipt);
      }
    } while (found.more());
    if (found.content().replacesAll()) {
      // Whatever has changed at the source waits for the next load, so the last one is the measure.
      return new Account(
          now.head(), List.of(), lastFullLoad(now.head()).orElse(found.content()), false);
    }
    List<String> notes = found.observation().notes();
    Content stock =
        found
            .stock()
            .orElseThrow(
                () ->
                    ErrorCode.REFUSED.because(
                        identity + " cannot give all its rows again. " + String.join(" ", notes),
                        "Verify its stores once it can."));
    return new Account(now.head(), waiting, stock, doubt.isPresent());
  }

  private Extraction extract(Job job, Optional<Doubt> doubt) {
    return doubt
        .map(
            rows ->
                extractor
                    .checksummed()
                    .orElseThrow()
                    .extract(source.description(), job, rows.sql(), rows.buckets()))
        .orElseGet(() -> extractor.extract(source.description(), job));
  }

  private Optional<Content> lastFullLoad(long head) {
    long after = Math.max(0, head - LOOK_BACK);
    return services.log(identity, catalog).after(after, (int) (head - after)).stream()
        .filter(request -> request.number() <= head && !request.content().isEmpty())
        .max(Comparator.comparingLong(Request::number))
        .map(Request::content)
        .filter(Content::replacesAll);
  }

  private Job job(Pointer pointer, Receipts receipts) {
    return new Job(
        LoadOptions.AUTO,
        pointer,
        Audience.of(source, catalog),
        true,
        false,
        scratch,
        receipts,
        new Cancellation(),
        rows -> {});
  }
}
