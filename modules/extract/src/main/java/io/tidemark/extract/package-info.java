@NullMarked
package io.tidemark.extract;

import org.jspecify.annotations.NullMarked;
