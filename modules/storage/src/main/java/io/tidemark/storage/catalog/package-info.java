@NullMarked
package io.tidemark.storage.catalog;

import org.jspecify.annotations.NullMarked;
