@NullMarked
package io.tidemark.storage.table;

import org.jspecify.annotations.NullMarked;
