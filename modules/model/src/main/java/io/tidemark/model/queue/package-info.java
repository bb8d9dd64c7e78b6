@NullMarked
package io.tidemark.model.queue;

import org.jspecify.annotations.NullMarked;
