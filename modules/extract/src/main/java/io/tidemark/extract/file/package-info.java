@NullMarked
package io.tidemark.extract.file;

import org.jspecify.annotations.NullMarked;
