@NullMarked
package io.tidemark.model.pointer;

import org.jspecify.annotations.NullMarked;
