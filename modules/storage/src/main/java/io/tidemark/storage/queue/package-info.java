@NullMarked
package io.tidemark.storage.queue;

import org.jspecify.annotations.NullMarked;
