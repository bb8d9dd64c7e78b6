@NullMarked
package io.tidemark.extract.discover;

import org.jspecify.annotations.NullMarked;
