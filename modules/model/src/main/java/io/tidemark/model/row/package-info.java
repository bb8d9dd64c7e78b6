@NullMarked
package io.tidemark.model.row;

import org.jspecify.annotations.NullMarked;
