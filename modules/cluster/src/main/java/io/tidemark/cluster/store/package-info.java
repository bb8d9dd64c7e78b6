@NullMarked
package io.tidemark.cluster.store;

import org.jspecify.annotations.NullMarked;
