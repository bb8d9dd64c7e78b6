@NullMarked
package io.tidemark.postgres;

import org.jspecify.annotations.NullMarked;
