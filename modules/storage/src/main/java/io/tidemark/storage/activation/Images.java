package io.tidemark.storage.activation;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.pack.PackageFormat;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.RecordMode;
import io.tidemark.storage.pack.PackageStore;

/** The images of a request, in order. They can be read more than once. */
public interface Images {
  void forEach(ImageSink sink);

  /** Reads one package at a time. */
  static Images of(Content content, PackageStore packages) {
    Batch batch = content.batch();
    return sink -> {
      for (int number = 0; number < batch.packages(); number++) {
        of(content, batch.read(number, packages::read)).forEach(sink);
      }
    };
  }

  /** The images in one of a request's packages. */
  static Images of(Content content, byte[] data) {
    return sink ->
        PackageFormat.read(
            data,
            content.allNew()
                ? (mode, row, fault) -> sink.accept(RecordMode.NEW, row, fault)
                : sink);
  }
}
