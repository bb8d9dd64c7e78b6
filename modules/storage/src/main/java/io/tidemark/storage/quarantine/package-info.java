@NullMarked
package io.tidemark.storage.quarantine;

import org.jspecify.annotations.NullMarked;
