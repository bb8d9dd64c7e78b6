@NullMarked
package io.tidemark.extract.delta;

import org.jspecify.annotations.NullMarked;
