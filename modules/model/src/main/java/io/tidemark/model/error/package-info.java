@NullMarked
package io.tidemark.model.error;

import org.jspecify.annotations.NullMarked;
