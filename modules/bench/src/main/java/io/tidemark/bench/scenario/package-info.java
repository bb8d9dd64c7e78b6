@NullMarked
package io.tidemark.bench.scenario;

import org.jspecify.annotations.NullMarked;
