@NullMarked
package io.tidemark.storage.store;

import org.jspecify.annotations.NullMarked;
