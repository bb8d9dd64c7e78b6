@NullMarked
package io.tidemark.model.catalog;

import org.jspecify.annotations.NullMarked;
