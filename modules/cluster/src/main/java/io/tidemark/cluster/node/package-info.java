@NullMarked
package io.tidemark.cluster.node;

import org.jspecify.annotations.NullMarked;
