@NullMarked
package io.tidemark.cluster.catalog;

import org.jspecify.annotations.NullMarked;
