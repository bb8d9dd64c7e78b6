@NullMarked
package io.tidemark.storage.activation;

import org.jspecify.annotations.NullMarked;
