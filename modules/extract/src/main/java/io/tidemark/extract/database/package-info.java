@NullMarked
package io.tidemark.extract.database;

import org.jspecify.annotations.NullMarked;
