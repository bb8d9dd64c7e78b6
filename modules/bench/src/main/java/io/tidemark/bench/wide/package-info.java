@NullMarked
package io.tidemark.bench.wide;

import org.jspecify.annotations.NullMarked;
