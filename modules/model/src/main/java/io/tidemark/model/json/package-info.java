@NullMarked
package io.tidemark.model.json;

import org.jspecify.annotations.NullMarked;
