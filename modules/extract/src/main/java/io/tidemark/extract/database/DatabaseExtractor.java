package io.tidemark.extract.database;

import io.tidemark.extract.Audience;
import io.tidemark.extract.Cancellation;
import io.tidemark.extract.Checksummed;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Extractor;
import io.tidemark.extract.Job;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.checksum.Buckets;
import io.tidemark.model.checksum.ChecksumSql;
import io.tidemark.model.checksum.Checksums;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pointer.Pointer;
import java.util.Optional;
import java.util.function.Function;

/** Reads a table, a view or a query. */
public final class DatabaseExtractor implements Extractor, Checksummed {
  private final SourceDefinition source;
  private final Origin.Relation origin;
  private final SourceDatabase database;

  public DatabaseExtractor(SourceDefinition source, SourceDatabase database) {
    this.source = source;
    this.origin = (Origin.Relation) source.origin();
    this.database = database;
  }

  @Override
  public SourceDescription describe(Optional<SourceDescription> known) {
    try {
      return withSession(
          new Cancellation(),
          session -> {
            Layout layout = Layouts.resolve(source, session.describe(origin), session);
            Rehearsal.run(session, layout);
            SourceDescription now = Descriptions.of(layout);
            return known.map(then -> Drift.keepNullable(then, now)).orElse(now);
          });
    } catch (TidemarkException e) {
      // The caller puts the file and the line first.
      Problem problem = e.problem();
      String cause = problem.cause();
      throw (problem.code().retriable() ? problem.code() : ErrorCode.INVALID)
          .because(
              Character.toLowerCase(cause.charAt(0)) + cause.substring(1), problem.remedy(), e);
    }
  }

  @Override
  public Extraction extract(SourceDescription known, Job job) {
    return withLoad(known, job, this::extract);
  }

  @Override
  public Optional<Checksummed> checksummed() {
    return database.isPostgres() ? Optional.of(this) : Optional.empty();
  }

  @Override
  public Optional<Checksums> checksums(SourceDescription known, Job job, ChecksumSql sql) {
    return withLoad(
        known,
        job,
        load ->
            load.description().shape().equals(known.shape())
                ? Optional.of(Coverage.checksums(load, sql))
                : Optional.empty());
  }

  @Override
  public Extraction extract(SourceDescription known, Job job, ChecksumSql sql, Buckets buckets) {
    return withLoad(
        known, job, load -> extract(load.withStockOf(sql.feedRowsIn(buckets, load.sql()::value))));
  }

  private Extraction extract(Load load) {
    if (source.delta() instanceof Delta.ByField) {
      return FieldLoad.run(load);
    }
    return source.delta() instanceof Delta.Replace replace
        ? WindowLoad.run(load, replace)
        : FullLoad.run(load);
  }

  private <T> T withLoad(SourceDescription known, Job job, Function<Load, T> work) {
    return withSession(
        job.cancellation(),
        session -> {
          if (job.audience().quarantines()) {
            session.flaws().tolerateBadRows();
          }
          Relation relation = session.describe(origin);
          Drift.checkNothingLost(source, known.shape(), relation);
          Layout layout = Layouts.resolve(source, relation, session);
          boolean gained = Drift.hasGained(source, known.shape(), layout.shape());
          Load load =
              new Load(
                  session,
                  layout,
                  job,
                  Drift.keepNullable(known, Descriptions.of(layout)),
                  (job.wantsStock() || gained) && source.canGiveStock(),
                  Optional.empty());
          return work.apply(load);
        });
  }

  @Override
  public Pointer movePointer(
      SourceDescription known, Pointer pointer, String value, Audience audience) {
    if (source.delta() instanceof Delta.Replace) {
      return PointerMoves.toKeyDate(source.name(), pointer, value);
    } else if (!(source.delta() instanceof Delta.ByField)) {
      throw ErrorCode.REFUSED.because(
          "Source \"" + source.name() + "\" has no delta, and so no pointer.",
          "Each load reads all of it.");
    }
    Layout layout =
        withSession(
            new Cancellation(),
            session -> Layouts.resolve(source, session.describe(origin), session));
    return PointerMoves.toValue(layout, pointer, value, audience);
  }

  private <T> T withSession(Cancellation cancellation, Function<Session, T> work) {
    return database.withSession("read source \"" + source.name() + "\"", cancellation, work);
  }
}
