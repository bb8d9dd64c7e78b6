@NullMarked
package io.tidemark.storage.database;

import org.jspecify.annotations.NullMarked;
