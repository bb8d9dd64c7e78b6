@NullMarked
package io.tidemark.cluster.source;

import org.jspecify.annotations.NullMarked;
