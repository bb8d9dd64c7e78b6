@NullMarked
package io.tidemark.extract.database.postgres;

import org.jspecify.annotations.NullMarked;
