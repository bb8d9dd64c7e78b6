@NullMarked
package io.tidemark.storage.export;

import org.jspecify.annotations.NullMarked;
