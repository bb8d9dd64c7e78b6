@NullMarked
package io.tidemark.extract.file.value;

import org.jspecify.annotations.NullMarked;
