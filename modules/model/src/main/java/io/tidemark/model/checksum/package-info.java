@NullMarked
package io.tidemark.model.checksum;

import org.jspecify.annotations.NullMarked;
