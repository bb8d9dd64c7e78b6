@NullMarked
package io.tidemark.model.selection;

import org.jspecify.annotations.NullMarked;
