@NullMarked
package io.tidemark.storage.node;

import org.jspecify.annotations.NullMarked;
