@NullMarked
package io.tidemark.testing;

import org.jspecify.annotations.NullMarked;
