@NullMarked
package io.tidemark.extract.database.standard;

import org.jspecify.annotations.NullMarked;
