package io.tidemark.storage.activation;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.request.Content;
import io.tidemark.storage.pack.PackageStore;
import java.util.Optional;

/** The images of a request, which can be read more than once, and package by package. */
public interface PackagedImages extends Images {
  /** The images in one package, counted from 0. Empty past the last. */
  Optional<Images> part(int number);

  @Override
  default void forEach(ImageSink sink) {
    Optional<Images> part = part(0);
    for (int next = 1; part.isPresent(); next++) {
      part.get().forEach(sink);
      part = part(next);
    }
  }

  static PackagedImages of(Content content, PackageStore packages) {
    Batch batch = content.batch();
    return number ->
        number < batch.packages()
            ? Optional.of(Images.of(content, batch.read(number, packages::read)))
            : Optional.empty();
  }
}
