@NullMarked
package io.tidemark.model.definition;

import org.jspecify.annotations.NullMarked;
