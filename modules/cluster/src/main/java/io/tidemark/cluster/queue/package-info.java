@NullMarked
package io.tidemark.cluster.queue;

import org.jspecify.annotations.NullMarked;
