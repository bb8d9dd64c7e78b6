@NullMarked
package io.tidemark.bench.rig;

import org.jspecify.annotations.NullMarked;
