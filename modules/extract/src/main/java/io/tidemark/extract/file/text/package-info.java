@NullMarked
package io.tidemark.extract.file.text;

import org.jspecify.annotations.NullMarked;
