package io.tidemark.storage.activation;

import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.pack.PackageFormat;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.RecordMode;

/** The images of a request, in order. */
public interface Images {
  void forEach(ImageSink sink);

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
