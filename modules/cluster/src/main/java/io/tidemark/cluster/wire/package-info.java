@NullMarked
package io.tidemark.cluster.wire;

import org.jspecify.annotations.NullMarked;
