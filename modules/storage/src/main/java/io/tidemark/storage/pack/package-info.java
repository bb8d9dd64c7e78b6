@NullMarked
package io.tidemark.storage.pack;

import org.jspecify.annotations.NullMarked;
