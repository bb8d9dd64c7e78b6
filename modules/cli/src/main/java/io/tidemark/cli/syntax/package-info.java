@NullMarked
package io.tidemark.cli.syntax;

import org.jspecify.annotations.NullMarked;
