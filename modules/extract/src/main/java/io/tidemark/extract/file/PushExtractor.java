package io.tidemark.extract.file;

import io.tidemark.extract.Audience;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Extractor;
import io.tidemark.extract.Job;
import io.tidemark.extract.delta.Scope;
import io.tidemark.extract.delta.Selector;
import io.tidemark.extract.file.text.Input;
import io.tidemark.extract.file.value.ValueReader;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A source whose rows are sent to it. Safe for several threads. */
public final class PushExtractor implements Extractor {
  private final SourceDefinition definition;
  private final Structure structure;
  private final FileFormat format;

  public PushExtractor(SourceDefinition definition) {
    this.definition = definition;
    structure = new Structure(definition);
    format = ((Origin.Push) definition.origin()).format();
  }

  @Override
  public SourceDescription describe(Optional<SourceDescription> known) {
    ValueReader.check(format);
    return new SourceDescription(
        structure.shape(structure.columns(Optional.empty())), structure.sees(), List.of());
  }

  @Override
  public Extraction extract(SourceDescription known, Job job) {
    throw isPushed("nothing to load");
  }

  @Override
  public Pointer movePointer(
      SourceDescription known, Pointer pointer, String value, Audience audience) {
    throw isPushed("no pointer");
  }

  /**
   * Reads CSV or JSON Lines to its end, or refuses all of it. The caller closes the body.
   *
   * @param label what messages call the push
   * @param coming is told first what the content will be
   */
  public Pushed read(
      SourceDescription known,
      InputStream body,
      String label,
      Audience audience,
      Packages packages,
      Consumer<Content> coming) {
    Shape shape = known.shape();
    RequestWriter writer = new RequestWriter(definition, shape, packages);
    coming.accept(writer.coming(Optional.empty()));
    Scope scope = Scope.changes(List.of(definition.select().resolve(shape)));
    Spool spool = new Spool(body);
    Input input = new Input(label, spool, format);
    try (spool;
        Selector selector = new Selector(definition, shape, scope, audience.counts(), writer)) {
      new ImageReader(structure, shape, audience.quarantines()).read(input, selector);
      selector.flush();
      return new Pushed(writer.finish(Optional.empty()), spool.digest());
    } catch (IOException e) {
      throw input.unreadable(e);
    }
  }

  private TidemarkException isPushed(String what) {
    return ErrorCode.REFUSED.because(
        "source \"" + definition.name() + "\" takes pushes, so it has " + what + ".",
        "Send it rows: tidemark push " + definition.name() + " FILE");
  }
}
