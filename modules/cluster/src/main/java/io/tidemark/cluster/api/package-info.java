@NullMarked
package io.tidemark.cluster.api;

import org.jspecify.annotations.NullMarked;
