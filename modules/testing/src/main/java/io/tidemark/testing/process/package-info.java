@NullMarked
package io.tidemark.testing.process;

import org.jspecify.annotations.NullMarked;
