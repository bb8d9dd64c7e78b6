@NullMarked
package io.tidemark.server.embedded;

import org.jspecify.annotations.NullMarked;
