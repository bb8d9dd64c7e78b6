@NullMarked
package io.tidemark.model.pack;

import org.jspecify.annotations.NullMarked;
